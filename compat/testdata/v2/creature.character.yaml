version: 1
model: builtin:dog
set:
  idle: Idle
  locomotion: {gaits: [Walk]}
  actions: {fall: Fall}
