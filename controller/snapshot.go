package controller

import (
	"time"

	"github.com/poise/poise/controller/internal/record"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/plain"
)

// A snapshot is a sealed copy of the memory of each record in use. The records
// have no padding, so equal states give equal bytes.

// snapshotVersion changes whenever the saved records or their meaning do.
const snapshotVersion = 1

// Save appends the controller's state to dst. It allocates only to grow dst.
func (c *Controller) Save(dst []byte) ([]byte, error) {
	if c.busy {
		return dst, errBusy
	}
	start := len(dst)
	dst = append(record.Begin(dst, snapshotVersion, c.def.fingerprint), plain.Bytes(&c.progress)...)
	dst = append(append(dst, plain.Slice(c.written)...), plain.Slice(c.values)...)
	for i := range c.machines {
		m := &c.machines[i]
		dst = append(dst, plain.Bytes(&m.changes)...)
		dst = m.visit.save(record.AppendList(record.AppendList(dst, m.outgoing), m.stack))
		if s := m.staging; s != nil {
			dst = record.AppendList(s.target.save(append(dst, plain.Bytes(&s.status)...)), s.unsent)
		}
	}
	dst = record.AppendCount(dst, len(c.mail))
	for i := range c.mail {
		dst = appendMessage(dst, &c.mail[i])
	}
	dst = record.AppendCount(dst, len(c.deferred))
	for i := range c.deferred {
		k := &c.deferred[i]
		if dst = append(dst, plain.Bytes(&k.command)...); k.carriesEvent() {
			dst = appendMessage(dst, &k.message)
		}
	}
	dst = record.AppendCount(dst, len(c.pending))
	for i := range c.pending {
		dst = appendNotification(dst, &c.pending[i], c.origins[i])
	}
	return record.Seal(dst, start), nil
}

func (v *visit) save(dst []byte) []byte {
	dst = append(dst, plain.Bytes(&v.stay)...)
	dst = record.AppendList(record.AppendList(dst, v.branches), v.plays)
	dst = record.AppendList(record.AppendList(dst, v.queue), v.crossings)
	return record.AppendList(dst, v.hookWords())
}

func (k *command) carriesEvent() bool { return k.kind == callDispatch || k.kind == callPost }

func appendText(dst []byte, text string) []byte {
	return append(record.AppendCount(dst, len(text)), text...)
}

func appendMessage(dst []byte, m *message) []byte {
	if dst = append(dst, plain.Bytes(&m.envelope)...); m.event != none {
		return appendText(dst, "")
	}
	return appendText(dst, m.name)
}

// notice is the fixed-size part of a saved notification.
type notice struct {
	time   time.Duration
	origin origin
	kind   Kind
	policy Policy
	_      [6]byte
}

func appendNotification(dst []byte, n *Notification, from origin) []byte {
	dst = append(dst, plain.Bytes(&notice{time: n.Time, origin: from, kind: n.Kind, policy: n.Policy})...)
	if n.Kind == Dispatched {
		dst = append(dst, plain.Bytes(&n.Args)...)
	}
	for _, text := range [...]string{n.Machine, n.State, n.Name, n.Previous, n.Playback, n.Clip, n.MarkerID} {
		dst = appendText(dst, text)
	}
	return dst
}

// vocabulary gathers the names in notifications, so that restoring one copies none.
func (d *Definition) vocabulary() (words table) {
	add := func(names ...string) {
		for _, name := range names {
			words.add(name)
		}
	}
	add("playbacks", "sideFlows", "queue", "stack", "mailbox", "deferred", "maxTransitions", "items")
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

// Restore replaces the controller's state with exactly what one call of
// [Controller.Save] appended. It tells listeners nothing. Damaged bytes, and those
// of a definition with another fingerprint, are refused; the checksum is no
// defence against bytes that were made up on purpose.
func (c *Controller) Restore(saved []byte) error {
	if c.busy {
		return errBusy
	}
	r, err := record.Open(saved, snapshotVersion, c.def.fingerprint)
	if err != nil {
		return blame(err)
	}
	r.Fill(plain.Bytes(&c.progress))
	r.Fill(plain.Slice(c.written))
	r.Fill(plain.Slice(c.values))
	for i := range c.machines {
		m := &c.machines[i]
		r.Fill(plain.Bytes(&m.changes))
		m.outgoing, m.stack, m.motion = record.List(&r, m.outgoing), record.List(&r, m.stack), exact.Place{}
		m.visit.restore(&r)
		if s := m.staging; s != nil {
			r.Fill(plain.Bytes(&s.status))
			s.target.restore(&r)
			s.unsent = record.List(&r, s.unsent)
		}
	}
	c.mail = c.mail[:r.Count(cap(c.mail))]
	for i := range c.mail {
		c.def.readMessage(&r, &c.mail[i])
	}
	c.deferred = c.deferred[:r.Count(cap(c.deferred))]
	for i := range c.deferred {
		k := &c.deferred[i]
		if r.Fill(plain.Bytes(&k.command)); k.carriesEvent() {
			c.def.readMessage(&r, &k.message)
		} else {
			k.message = message{}
		}
	}
	c.pending, c.origins, c.reported = c.pending[:0], c.origins[:0], c.reported[:0]
	for range r.Count(len(r)) {
		n, from := c.def.readNotification(&r)
		c.pending, c.origins = append(c.pending, n), append(c.origins, from)
	}
	c.version++
	return nil
}

func (v *visit) restore(r *record.Reader) {
	r.Fill(plain.Bytes(&v.stay))
	v.branches, v.plays = record.List(r, v.branches), record.List(r, v.plays)
	v.queue, v.crossings = record.List(r, v.queue), record.List(r, v.crossings)
	clear(v.hookData[len(record.List(r, v.hookData)):])
}

func (d *Definition) readMessage(r *record.Reader, m *message) {
	r.Fill(plain.Bytes(&m.envelope))
	if name := r.Take(r.Count(len(*r))); m.event != none {
		m.name = d.events.names[m.event]
	} else if m.name != string(name) {
		m.name = string(name)
	}
}

func (d *Definition) readNotification(r *record.Reader) (Notification, origin) {
	var head notice
	r.Fill(plain.Bytes(&head))
	n := Notification{Time: head.time, Kind: head.kind, Policy: head.policy, Payload: d.payload(head.origin)}
	if n.Kind == Dispatched {
		r.Fill(plain.Bytes(&n.Args))
	}
	var texts [7]string
	for i := range texts {
		text := r.Take(r.Count(len(*r)))
		if known, ok := d.words.numbers[string(text)]; ok {
			texts[i] = d.words.names[known]
		} else {
			texts[i] = string(text)
		}
	}
	n.Machine, n.State, n.Name, n.Previous, n.Playback, n.Clip, n.MarkerID = texts[0], texts[1], texts[2], texts[3], texts[4], texts[5], texts[6]
	return n, head.origin
}
