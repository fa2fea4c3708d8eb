# What the pet understands: each intent, and the phrases that mean it. It also knows its own name.
intents:
  stop: [stop, stop it, stop that]
  scold: [no, bad cat, bad kitty, bad girl, bad boy]
  come: [come, come here, come on, over here]
  praise: [good cat, good kitty, good girl, good boy, well done]

# Words that may stand around those phrases and mean nothing, as in "Hey Kitty, come here please".
fillers: [hey, hi, hello, here, oh, please, now]
