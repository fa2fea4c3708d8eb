# What the pet understands: each intent, and the phrases that mean it.
# To change it, copy this file and set speech_recognition.vocabulary to the copy.
intents:
  name: []  # Nicknames. It always knows its own name.
  come: [come, come here, come on, over here]
  sit: [sit, sit down]
  lie_down: [lie down, lay down]
  jump: [jump, jump up]
  stay: [stay, stop]
  play: [play, let's play]
  praise: [good cat, good kitty, good dog, good girl, good boy, well done]
  scold: [no, stop it, stop that, bad cat, bad kitty, bad dog, bad girl, bad boy]

# Words that may stand around those phrases and mean nothing, as in "Hey Kitty, come here please".
fillers: [hey, hi, hello, here, oh, please, now]
