initial_state: com.example.base/stand
default_transition: blend
mod_paths: [more, absent]
graph: {validate: true, export: {dot: graph.dot, mermaid: graph.mmd}}
logging: {level: info}
control_runtime: {}
transition_profiles:
  blend: {type: running_blend, duration: 0.6, curve: linear, sample_from: true, sample_to: true, advance_from: false, advance_to: true}
  cut: {type: instant}
