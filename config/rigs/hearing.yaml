# A microphone alone, to try the pet's hearing. It prints each phrase that it hears.
nodes:
  mic_capture:
    parameters:
      preset: mono  # Or kinect_v1, kinect_v2, azure_kinect or respeaker.
  sound_localization:
  speech_recognition:
  pet_core:
