# A beat from a rise in energy, and one from the script.
duration: 3
rate: 30
script:
  - {at: 0, dialogue: speaking, energy: 0.2}
  - {at: 0.6, energy: 0.95}
  - {at: 2, beat: 0.6}
