# Listening, speech that swells and runs out, and an interruption.
duration: 5
rate: 30
script:
  - {at: 0, config: {beat: {enabled: false}}, dialogue: listening}
  - {at: 0.8, dialogue: speaking, energy: 0.4, speechLeft: 2}
  - {at: 1.5, energy: 0.9}
  - {at: 3.4, dialogue: speaking, energy: 0.8, speechLeft: 9}
  - {at: 4.1, dialogue: interrupted}
