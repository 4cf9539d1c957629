model: ../gestures.glb
graph: system.yaml
