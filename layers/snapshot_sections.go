package layers

import (
	"github.com/poise/poise/internal/plain"
	"github.com/poise/poise/internal/snapshot"
)

// The tags of a state's sections, in the order that it has them. One that would be
// empty is left out. So to add a section, give it a tag and let its absence mean
// what an older release did.
var (
	bodyTag       = snapshot.Tag([]byte("body"))
	configTag     = snapshot.Tag([]byte("conf"))
	talkTag       = snapshot.Tag([]byte("talk"))
	locomotionTag = snapshot.Tag([]byte("loco"))
	actionTag     = snapshot.Tag([]byte("actn"))
	beatTag       = snapshot.Tag([]byte("beat"))
	pointTag      = snapshot.Tag([]byte("poin"))
	cuesTag       = snapshot.Tag([]byte("cues"))
	inertiaTag    = snapshot.Tag([]byte("inrt"))
	standbyTag    = snapshot.Tag([]byte("stby"))
	entriesTag    = snapshot.Tag([]byte("plan"))
	goalsTag      = snapshot.Tag([]byte("goal"))
	eventsTag     = snapshot.Tag([]byte("evnt"))
	extraTag      = snapshot.Tag([]byte("part")) // One for each extra layer, even if it is empty.
)

var (
	bodyPacker       = plain.NewPacker[bodyState]()
	configPacker     = plain.NewPacker[Config]()
	talkPacker       = plain.NewPacker[talkState]()
	locomotionPacker = plain.NewPacker[locomotionState]()
	actionPacker     = plain.NewPacker[actionState]()
	beatPacker       = plain.NewPacker[beatState]()
	pointPacker      = plain.NewPacker[pointState]()
)

// appendSections appends the stack's state, given the events that wait for a tick.
func (s *Stack) appendSections(dst []byte, waiting []Event) []byte {
	b := &s.body
	dst = appendPacked(dst, bodyTag, &bodyPacker, &b.bodyState, nil)
	if b.config != &b.def.config {
		dst = appendPacked(dst, configTag, &configPacker, b.config, &b.def.config)
	}
	// Talk holds the energy, which other layers read even without the six.
	dst = appendPacked(dst, talkTag, &talkPacker, &s.talk.talkState, nil)
	if s.hasSix {
		dst = appendPacked(dst, locomotionTag, &locomotionPacker, &s.locomotion.locomotionState, nil)
		dst = appendPacked(dst, actionTag, &actionPacker, &s.action.actionState, nil)
		dst = appendPacked(dst, beatTag, &beatPacker, &s.beat.beatState, nil)
		dst = appendPacked(dst, pointTag, &pointPacker, &s.point.pointState, nil)
		dst = appendMemory(dst, cuesTag, plain.Slice(s.beat.tagFree))
	}

	var start int
	if b.keepsPlans {
		dst, start = snapshot.BeginSection(dst, inertiaTag)
		dst = snapshot.End(b.inertia.append(dst, b.def.rig), start)
	}
	if s.stirred && s.standby.anyAwake() {
		dst, start = snapshot.BeginSection(dst, standbyTag)
		dst = snapshot.End(s.standby.append(dst), start)
	}

	plan := b.arbiter.Plan()
	dst = appendMemory(dst, entriesTag, plain.Slice(plan.Entries))
	dst = appendMemory(dst, goalsTag, plain.Slice(plan.Goals))

	if len(waiting) > 0 {
		dst, start = snapshot.BeginSection(dst, eventsTag)
		for i := range waiting {
			dst = waiting[i].append(dst)
		}
		dst = snapshot.End(dst, start)
	}
	for i := range s.extras {
		dst, start = snapshot.BeginSection(dst, extraTag)
		dst = snapshot.End(s.extras[i].store(dst), start)
	}
	return dst
}

func appendPacked[T any](dst []byte, tag snapshot.Tag, p *plain.Packer[T], v, base *T) []byte {
	dst, start := snapshot.BeginSection(dst, tag)
	return snapshot.End(p.Append(dst, v, base), start)
}

func appendMemory(dst []byte, tag snapshot.Tag, memory []byte) []byte {
	if len(memory) == 0 {
		return dst
	}
	dst, start := snapshot.BeginSection(dst, tag)
	return snapshot.End(append(dst, memory...), start)
}

// sections is a saved state, taken apart. One that it lacks is empty.
type sections struct {
	body, config, talk              []byte
	locomotion, action, beat, point []byte
	cues, entries, goals, events    []byte
	inertia, standby                []byte

	extras snapshot.Reader // At the first extra layer's section.
}

func (from *sections) reader(section []byte) snapshot.Reader { return from.extras.Over(section) }

// extra returns a reader of the section of the stack's extra layer i.
func (from *sections) extra(i int) snapshot.Reader {
	r := from.extras
	for range i {
		r.Section(extraTag)
	}
	section, _ := r.Section(extraTag)
	return r.Over(section)
}

// findSections takes a snapshot apart, and reports whether it has a section for each
// extra layer and none that is unknown.
func (s *Stack) findSections(into *sections, src *Snapshot) bool {
	r := src.reader()
	if r.Format.Version == 1 {
		s.splitVersion1(into, &r)
	} else {
		into.body, _ = r.Section(bodyTag)
		into.config, _ = r.Section(configTag)
		into.talk, _ = r.Section(talkTag)
		into.locomotion, _ = r.Section(locomotionTag)
		into.action, _ = r.Section(actionTag)
		into.beat, _ = r.Section(beatTag)
		into.point, _ = r.Section(pointTag)
		into.cues, _ = r.Section(cuesTag)
		into.inertia, _ = r.Section(inertiaTag)
		into.standby, _ = r.Section(standbyTag)
	}
	into.entries, _ = r.Section(entriesTag)
	into.goals, _ = r.Section(goalsTag)
	into.events, _ = r.Section(eventsTag)

	into.extras = r
	for range s.extras {
		_, found := r.Section(extraTag)
		r.Require(found)
	}
	return r.Close() == nil
}

// splitVersion1 takes apart the first section of version 1, which held the body and
// the six layers end to end. Its other sections are as in version 2, without tags.
func (s *Stack) splitVersion1(into *sections, state *snapshot.Reader) {
	r := state.Nested()
	*into = sections{}
	into.body = snapshot.TakePacked[bodyState](&r)
	into.config = r.Bytes()
	into.talk = snapshot.TakePacked[talkState](&r)
	if s.hasSix {
		into.locomotion = snapshot.TakePacked[locomotionState](&r)
		into.action = snapshot.TakePacked[actionState](&r)
		into.beat = snapshot.TakePacked[beatState](&r)
		into.point = snapshot.TakePacked[pointState](&r)
		into.cues = r.Take(r.Len())
	}
	state.Require(r.Close() == nil)
}

// readLayers sets the body and the six, and reports whether their sections were whole.
func (s *Stack) readLayers(from *sections) bool {
	b := &s.body
	whole := true
	// Each step reads one section to its end.
	r := from.reader(from.body)
	next := func(section []byte) {
		whole = whole && r.Close() == nil
		r = from.reader(section)
	}
	snapshot.Unpack(&r, &bodyPacker, &b.bodyState, nil)

	b.config = &b.def.config
	if len(from.config) > 0 {
		next(from.config)
		snapshot.Unpack(&r, &configPacker, &s.tuned, &b.def.config)
		s.tune(&s.tuned)
	}

	next(from.talk)
	snapshot.Unpack(&r, &talkPacker, &s.talk.talkState, nil)
	if s.hasSix {
		next(from.locomotion)
		snapshot.Unpack(&r, &locomotionPacker, &s.locomotion.locomotionState, nil)
		next(from.action)
		snapshot.Unpack(&r, &actionPacker, &s.action.actionState, nil)
		next(from.beat)
		snapshot.Unpack(&r, &beatPacker, &s.beat.beatState, nil)
		next(from.point)
		snapshot.Unpack(&r, &pointPacker, &s.point.pointState, nil)
		next(from.cues)
		snapshot.Fill(&r, s.beat.tagFree)
	}
	return whole && r.Close() == nil
}

// readPlan sets the plan, and reports whether its sections were whole.
func (s *Stack) readPlan(from *sections) bool {
	s.body.arbiter.Begin()
	plan := s.body.arbiter.Plan()
	entries := from.reader(from.entries)
	goals := from.reader(from.goals)
	plan.Entries = snapshot.Remainder(&entries, plan.Entries)
	plan.Goals = snapshot.Remainder(&goals, plan.Goals)
	return entries.Close() == nil && goals.Close() == nil
}
