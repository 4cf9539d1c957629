package journal

// renamed gives the present keys for those that package layers still writes.
func renamed(pairs []any) []any {
	switch {
	case pairs[0] == "noPartner":
		pairs[0] = "clearPartner"
	case pairs[0] == "footGround":
		pairs[0] = "setGround"
	case len(pairs) == 4 && pairs[2] == "noSpeechLeft" && pairs[3] == true:
		return []any{"speechLeft", "never"}
	}
	return pairs
}
