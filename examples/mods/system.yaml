# The mods are found in the folder "mods" beside this file.
initial_state: com.example.base/stand
default_transition: blend

transition_profiles:
  blend: {type: running_blend, duration: 0.3, advance_to: true}
  instant: {type: instant}
