package layers

import (
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/poise/poise/internal/plain"
	"github.com/poise/poise/internal/snapshot"
)

// eventNumbers is the fixed-size half of a stored event.
type eventNumbers struct {
	time, duration time.Duration
	position       mgl32.Vec3
	serial, number uint32
	origin         origin
	_              uint32
}

var eventPacker = plain.NewPacker[eventNumbers]()

// append stores an event that a command caused. Its payload can only be a marker's.
func (e *Event) append(dst []byte) []byte {
	numbers := eventNumbers{
		time:     e.Time,
		duration: e.Duration,
		position: e.Position,
		serial:   e.Handle.Serial(),
		number:   e.Number,
		origin:   e.origin,
	}
	dst = eventPacker.Append(dst, &numbers, nil)
	for _, text := range [...]string{string(e.Type), e.Port, e.Name, e.Detail} {
		dst = snapshot.AppendBytes(dst, text)
	}
	return dst
}

// readEvents adds stored events to the body's, and reports whether they were whole.
func (b *body) readEvents(r snapshot.Reader, stamps []uint32) bool {
	for _, stamp := range stamps {
		var n eventNumbers
		snapshot.Unpack(&r, &eventPacker, &n, nil)
		e := Event{
			Time:     n.time,
			Duration: n.duration,
			Position: n.position,
			Handle:   Handle(stamp)<<32 | Handle(n.serial),
			Number:   n.number,
			origin:   n.origin,
			Type:     EventType(r.Bytes()),
			Port:     string(r.Bytes()),
			Name:     string(r.Bytes()),
			Detail:   string(r.Bytes()),
		}
		if o := n.origin; o.clip != 0 {
			if !snapshot.Within(o.clip, len(b.def.clips)) || !snapshot.Within(o.marker, len(b.def.clips[o.clip].markers)) {
				return false
			}
			e.Payload = b.def.clips[o.clip].markers[o.marker].Payload
		}
		b.emit(e)
	}
	return r.Close() == nil
}
