package controller

import (
	"time"

	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/plain"
	"github.com/poise/poise/internal/snapshot"
)

// Save appends the controller's state to dst, as bytes that can be stored or
// sent. Equal states give equal bytes. It allocates only to grow dst.
func (c *Controller) Save(dst []byte) ([]byte, error) {
	if c.busy {
		return dst, errBusy
	}
	return snapshot.Save(dst, insider{c}), nil
}

// Restore replaces the controller's state with exactly what one call of
// [Controller.Save] appended. It tells listeners nothing. Damaged bytes, and those
// of another definition, are refused and change nothing. A character's controller
// refuses any: restore the character.
func (c *Controller) Restore(saved []byte) error {
	switch {
	case c.owned:
		return errOwned
	case c.busy:
		return errBusy
	}
	return blame(snapshot.Restore(insider{c}, saved, &c.undo))
}

func (in insider) Identity() snapshot.Identity { return in.c.def.identity }

// Store appends the state in the order that Load reads it.
func (in insider) Store(dst []byte) []byte {
	c := in.c
	dst = snapshot.Append(dst, &c.progress)
	dst = append(dst, plain.Slice(c.written)...)
	dst = append(dst, plain.Slice(c.values)...)
	for i := range c.machines {
		dst = c.machines[i].store(dst)
	}

	dst = snapshot.AppendCount(dst, len(c.mail))
	for i := range c.mail {
		dst = appendMessage(dst, &c.mail[i])
	}

	dst = snapshot.AppendCount(dst, len(c.deferred))
	for i := range c.deferred {
		k := &c.deferred[i]
		dst = snapshot.Append(dst, &k.order)
		if k.carriesEvent() {
			dst = appendMessage(dst, &k.message)
		}
	}

	dst = snapshot.AppendCount(dst, len(c.pending))
	for i := range c.pending {
		dst = appendNotification(dst, &c.pending[i], c.origins[i])
	}
	if c.def.embodied {
		dst = c.storeBody(dst)
	} else if c.cut > 0 { // It has left a tumble, which any controller may.
		dst = snapshot.Append(dst, &c.bodyState)
	}
	return dst
}

// Load replaces the state with what Store appended.
func (in insider) Load(r snapshot.Reader) error {
	c := in.c
	snapshot.Read(&r, &c.progress)
	snapshot.Fill(&r, c.written)
	snapshot.Fill(&r, c.values)
	for i := range c.machines {
		c.machines[i].load(&r)
	}

	messages := r.Count(cap(c.mail))
	c.mail = c.mail[:messages]
	for i := range c.mail {
		c.def.readMessage(&r, &c.mail[i])
	}

	calls := r.Count(cap(c.deferred))
	c.deferred = c.deferred[:calls]
	for i := range c.deferred {
		k := &c.deferred[i]
		snapshot.Read(&r, &k.order)
		if k.carriesEvent() {
			c.def.readMessage(&r, &k.message)
		} else {
			k.message = message{}
		}
	}

	// Notifications have no capacity, so only the bytes that are left bound them.
	c.pending = c.pending[:0]
	c.origins = c.origins[:0]
	for range r.Count(r.Len()) {
		if ok := r.Require(r.Len() > 0); !ok {
			break
		}
		notification, from := c.def.readNotification(&r)
		c.pending = append(c.pending, notification)
		c.origins = append(c.origins, from)
	}

	c.cut = 0
	if c.def.embodied {
		c.loadBody(&r, c.def)
	} else if c.def.inertial && r.Len() > 0 {
		var read bodyState
		snapshot.Read(&r, &read)
		r.Require(isSpan(read.cut))
		c.cut = read.cut
	}

	c.version++ // The mixtures are of the old values.
	if r.Foreign {
		r.Require(c.valid())
	}
	return r.Close()
}

// Restored forgets the output of the last tick, which is not the restored state's.
func (in insider) Restored() {
	c := in.c
	c.reported = c.reported[:0]
	for i := range c.machines {
		c.machines[i].motion = exact.Place{}
	}
}

func (m *machine) store(dst []byte) []byte {
	dst = snapshot.Append(dst, &m.changes)
	dst = snapshot.AppendList(dst, m.outgoing)
	dst = snapshot.AppendList(dst, m.stack)
	dst = m.visit.store(dst)
	if s := m.staging; s != nil {
		dst = snapshot.Append(dst, &s.status)
		dst = s.target.store(dst)
		dst = snapshot.AppendList(dst, s.unsent)
	}
	return dst
}

func (m *machine) load(r *snapshot.Reader) {
	snapshot.Read(r, &m.changes)
	m.outgoing = snapshot.List(r, m.outgoing)
	m.stack = snapshot.List(r, m.stack)
	m.visit.load(r)
	if s := m.staging; s != nil {
		snapshot.Read(r, &s.status)
		s.target.load(r)
		s.unsent = snapshot.List(r, s.unsent)
	}
}

func (v *visit) store(dst []byte) []byte {
	dst = snapshot.Append(dst, &v.stay)
	dst = snapshot.AppendList(dst, v.branches)
	dst = snapshot.AppendList(dst, v.plays)
	dst = snapshot.AppendList(dst, v.queue)
	dst = snapshot.AppendList(dst, v.crossings)
	return snapshot.AppendList(dst, v.hookWords())
}

func (v *visit) load(r *snapshot.Reader) {
	snapshot.Read(r, &v.stay)
	v.branches = snapshot.List(r, v.branches)
	v.plays = snapshot.List(r, v.plays)
	v.queue = snapshot.List(r, v.queue)
	v.crossings = snapshot.List(r, v.crossings)

	// Only the words of the active states' hooks were saved.
	saved := snapshot.List(r, v.hookData)
	clear(v.hookData[len(saved):])
}

func (k *order) carriesEvent() bool { return k.kind == callDispatch || k.kind == callPost }

func appendMessage(dst []byte, m *message) []byte {
	dst = snapshot.Append(dst, &m.envelope)
	if m.event == none {
		dst = snapshot.AppendBytes(dst, m.name)
	}
	return dst
}

func (d *Definition) readMessage(r *snapshot.Reader, m *message) {
	snapshot.Read(r, &m.envelope)
	if m.event == none {
		// Comparing first spares an allocation when the name is there already.
		if name := r.Bytes(); m.name != string(name) {
			m.name = string(name)
		}
	} else {
		known := snapshot.Within(m.event, len(d.events.names))
		if ok := r.Require(known); ok {
			m.name = d.events.names[m.event]
		}
	}
	r.Require(d.has(opOrigin(m.op)))
}

// notice is the fixed-size struct of a saved notification.
type notice struct {
	time   time.Duration
	origin origin
	kind   Kind
	policy Policy
	_      [6]byte
}

// texts returns a notification's strings, in the order that they are saved.
func (n *Notification) texts() [7]*string {
	return [...]*string{&n.Machine, &n.State, &n.Name, &n.Previous, &n.Playback, &n.Clip, &n.MarkerID}
}

func appendNotification(dst []byte, n *Notification, from origin) []byte {
	dst = snapshot.Append(dst, &notice{time: n.Time, origin: from, kind: n.Kind, policy: n.Policy})
	if n.Kind == KindEvent {
		dst = snapshot.Append(dst, &n.Args)
	}
	for _, text := range n.texts() {
		dst = snapshot.AppendBytes(dst, *text)
	}
	return dst
}

func (d *Definition) readNotification(r *snapshot.Reader) (n Notification, from origin) {
	var head notice
	snapshot.Read(r, &head)
	valid := d.has(head.origin) &&
		snapshot.Within(head.kind, len(kindNames)) &&
		snapshot.Within(head.policy, len(policyNames))
	if ok := r.Require(valid); !ok {
		return n, noPayload
	}

	n = Notification{Time: head.time, Kind: head.kind, Policy: head.policy, Payload: d.payload(head.origin)}
	if n.Kind == KindEvent {
		snapshot.Read(r, &n.Args)
	}

	for _, text := range n.texts() {
		saved := r.Bytes()
		if known, ok := d.words.numbers[string(saved)]; ok {
			*text = d.words.names[known]
		} else {
			*text = string(saved)
		}
	}
	return n, head.origin
}

// has reports whether a saved origin names a payload of the definition's, or none.
func (d *Definition) has(o origin) bool {
	if o.clip == none {
		return o.index == none || snapshot.Within(o.index, len(d.ops))
	}
	return snapshot.Within(o.clip, len(d.clips)) && snapshot.Within(o.index, len(d.clips[o.clip].markers))
}

// vocabulary gathers the names in notifications, so that restoring one copies none.
func (d *Definition) vocabulary() (words table) {
	add := func(names ...string) {
		for _, name := range names {
			words.add(name)
		}
	}

	add(limitPlaybacks, limitSideFlows, limitQueue, limitStack)
	add(limitMailbox, limitDeferred, limitTransitions, limitItems)
	add(d.ports.names...)
	add(d.events.names...)
	add(d.ids.names...)
	for i := range d.machines {
		add(d.machines[i].stateNames.names...)
	}
	for i := range d.ops {
		add(d.ops[i].name)
	}
	for i := range d.clips {
		add(d.clips[i].name)
		for _, m := range d.clips[i].markers {
			add(m.Name, m.ID)
		}
	}
	return words
}
