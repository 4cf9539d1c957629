model: figure.glb
clips: [gestures.glb]
graph: {system: system.yaml, mods: mods}
