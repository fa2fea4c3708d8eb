# What events mean to the pet, and how that becomes emotion. docs/emotions.md has the equations.
# The factors and emotions are the paper's. It publishes no numbers, so all of these are ours.
# To change them, copy this file and set pet_core.rules to the copy.

# Each factor fades to 37% in this many seconds. `recalled` stands for each emotion that a memory calls back.
fading:
  goal_success: 1.5
  goal_failure: 3
  guilt: 3
  pleasure: 0.7
  unpleasantness: 2
  unexpectedness: 0.8
  crisis: 2
  recalled: 0.7

# The level to which each event raises each factor, and the seconds for which it `lasts` before fading.
events:
  bang: {crisis: 1, unexpectedness: 1, unpleasantness: 0.3}
  lunge: {crisis: 0.8, unexpectedness: 1, unpleasantness: 0.3}
  noise: {unexpectedness: 0.45}
  upset: {unexpectedness: 0.9, unpleasantness: 0.3}
  new_thing: {unexpectedness: 0.9}
  stroking: {pleasure: 0.14, lasts: 0.2}
  rough: {unpleasantness: 0.9, lasts: 0.2}
  eating: {pleasure: 0.4, lasts: 0.2}
  playing: {pleasure: 0.3, lasts: 0.2}
  name: {pleasure: 0.65}
  praise: {pleasure: 1, lasts: 0.6}
  scold: {guilt: 0.9, unpleasantness: 0.4}
  puzzled: {unexpectedness: 0.4}
  succeeded: {goal_success: 0.8}
  failed: {goal_failure: 0.8}

# A need or a factor, by as much as it is `above` some level, drives an emotion at `gain` a second.
rules:
  - {factor: pleasure, emotion: happy, gain: 1.2}
  - {factor: goal_success, emotion: happy, gain: 0.7}
  - {factor: interest, emotion: happy, gain: 0.02}
  - {factor: crisis, emotion: happy, gain: -2}
  - {factor: guilt, emotion: happy, gain: -1.5}
  - {factor: unpleasantness, emotion: happy, gain: -0.6}
  - {factor: goal_failure, emotion: angry, gain: 0.6}
  - {factor: unpleasantness, emotion: angry, gain: 0.2}
  - {factor: hunger, emotion: angry, gain: 1.6, above: 0.9}
  - {factor: guilt, emotion: sad, gain: 0.7}
  - {factor: goal_failure, emotion: sad, gain: 0.2}
  - {factor: fatigue, emotion: sad, gain: 0.2, above: 0.7}
  - {factor: pleasure, emotion: sad, gain: -0.4}
  - {factor: unpleasantness, emotion: disgusted, gain: 1.2, above: 0.2}
  - {factor: crisis, emotion: afraid, gain: 4, above: 0.2}
  - {factor: pleasure, emotion: afraid, gain: -0.3}
  - {factor: unexpectedness, emotion: surprised, gain: 3}
  - {factor: recalled_happy, emotion: happy, gain: 1}
  - {factor: recalled_angry, emotion: angry, gain: 1.2}
  - {factor: recalled_sad, emotion: sad, gain: 1.2}
  - {factor: recalled_disgusted, emotion: disgusted, gain: 1.4}
  - {factor: recalled_afraid, emotion: afraid, gain: 1.5}
  - {factor: recalled_afraid, emotion: happy, gain: -0.25}

# How much of each emotion's accumulator drains in a second.
decay: {happy: 0.07, angry: 0.1, sad: 0.08, disgusted: 0.15, afraid: 0.12, surprised: 0.6}

# How the first emotion excites or inhibits each of the others, a second.
gains:
  happy: {sad: -0.2, angry: -0.2}
  angry: {happy: -0.6, afraid: -0.1}
  sad: {happy: -0.6}
  disgusted: {happy: -0.6, angry: 0.1}
  afraid: {happy: -0.8, surprised: -1.5}
  surprised: {afraid: 0.1}

# The sigmoid from an accumulator to an intensity.
centre: 0.5
slope: 0.1
