initial_state: com.example.coded/sway
default_transition: cut
transition_profiles: {cut: {type: instant}}
states: {}
remote_events: {}
