version: 1
model: builtin:mannequin
graph: system.yaml
