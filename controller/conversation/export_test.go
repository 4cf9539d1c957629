package conversation

// Records are the structs whose memory goes into a snapshot.
var Records = []any{progress{}, notice{}, streamState{}, driverState{}, lifecycleState{}}
