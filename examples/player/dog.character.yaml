model: builtin:dog
config:
  feet: {stairs: true}
  locomotion: {fallHeight: 0.5}
set:
  idle: Idle
  locomotion: {gaits: [Walk, Trot, Run], air: {fall: Fall}}
