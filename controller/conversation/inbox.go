package conversation

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
)

// Inbox hands input from any goroutines to a conversation. Nothing reaches the
// conversation until its own goroutine calls [Inbox.Deliver], so the result
// depends only on which tick each input precedes.
//
// It is bounded, and a sender waits while it is full. Chunks have their own room,
// so a backlog of them never holds up a condition. Snapshots leave it out.
//
// Resetting the character, as a crowd does for a new member, ends its inboxes.
// They deliver nothing more, and their methods return an error that is [ErrExited].
// A sender that is already waiting for room learns of it at the next Deliver.
type Inbox struct {
	to   *Conversation
	life uint64 // How often the conversation had been reset when the inbox was made.

	mu      sync.Mutex
	freed   sync.Cond // Wakes the senders that wait for room.
	letters []letter  // Oldest first.
	chunks  int       // How many of them are chunks.
	numbers int       // In those chunks.
}

// letter is one input.
type letter struct {
	kind    letterKind
	message Message
	chunk   Chunk
	signal  Signal
	on      bool
}

type letterKind uint8

const (
	letterMessage letterKind = iota
	letterChunk
	letterSignal
)

// inboxRoom is how many chunks an inbox holds, and how many other inputs.
const inboxRoom = 64

// NewInbox returns an empty inbox. It holds 64 chunks, with no more frames in
// all than the stream's buffer does, and 64 other inputs.
func NewInbox(to *Conversation) *Inbox {
	b := &Inbox{to: to, life: to.resets.Load()}
	b.freed.L = &b.mu
	return b
}

// Post is [Conversation.Post] from any goroutine. It waits for room until ctx is done.
func (b *Inbox) Post(ctx context.Context, m Message) error {
	if err := b.to.def.checkMessage(&m); err != nil {
		return err
	}
	return b.send(ctx, letter{kind: letterMessage, message: m})
}

// Signal is [Conversation.Signal] from any goroutine. It waits for room until ctx is done.
func (b *Inbox) Signal(ctx context.Context, s Signal, on bool) error {
	if err := b.to.def.checkSignal(s); err != nil {
		return err
	}
	return b.send(ctx, letter{kind: letterSignal, signal: s, on: on})
}

// Push is [Conversation.Push] from any goroutine. It copies the frames, and waits
// for room until ctx is done. It returns the faults of the chunk itself; those
// that depend on the stream, such as a gap, come from Deliver.
func (b *Inbox) Push(ctx context.Context, c Chunk) error {
	f := b.to.def.format
	if f == nil {
		return errNoStream
	}
	if _, err := f.count(&c); err != nil {
		return err
	}
	if err := f.checkValues(c.Frames, c.First); err != nil {
		return err
	}

	c.Frames = slices.Clone(c.Frames)
	return b.send(ctx, letter{kind: letterChunk, chunk: c})
}

var errReset = fmt.Errorf("%w: the character has been reset, so make a new inbox", ErrExited)

func (b *Inbox) ended() bool { return b.to.resets.Load() != b.life }

// fits reports whether there is room for a letter. The caller holds the lock.
func (b *Inbox) fits(l *letter) bool {
	if l.kind != letterChunk {
		return len(b.letters)-b.chunks < inboxRoom
	}
	f := b.to.def.format
	bufferSize := int(f.capacity) * f.Size()
	return b.chunks < inboxRoom && b.numbers+len(l.chunk.Frames) <= bufferSize
}

// send adds a letter once there is room for it.
func (b *Inbox) send(ctx context.Context, l letter) error {
	b.mu.Lock()
	defer b.mu.Unlock()

	if !b.fits(&l) {
		stop := context.AfterFunc(ctx, b.wakeSenders)
		defer stop()
	}
	for ctx.Err() == nil && !b.ended() && !b.fits(&l) {
		b.freed.Wait()
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	if b.ended() {
		return errReset
	}

	b.letters = append(b.letters, l)
	if l.kind == letterChunk {
		b.chunks++
		b.numbers += len(l.chunk.Frames)
	}
	return nil
}

// wakeSenders has those that wait look at their contexts again. It takes the lock
// so that each is either waiting or has yet to look.
func (b *Inbox) wakeSenders() {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.freed.Broadcast()
}

// Deliver gives the conversation what has come, in order. Call it before each
// tick, on the character's goroutine. It allocates only for an error.
//
// An input that there is no room for yet stays, with those of its kind behind it.
// One that is refused for good is dropped, and the error joins those refusals.
// After [Exit], everything is dropped without one.
func (b *Inbox) Deliver() (refusals error) {
	b.mu.Lock()
	defer b.mu.Unlock()

	if b.ended() {
		b.letters = nil
		b.freed.Broadcast()
		return errReset
	}

	var blocked [letterSignal + 1]bool // By kind: one has found no room.
	kept := 0
	for i := range b.letters {
		l := &b.letters[i]

		// As an end mark, AnimationFinished must not pass the frames before it.
		behindFrames := blocked[letterChunk] && l.message.Condition == AnimationFinished
		err := ErrFull
		if !blocked[l.kind] && !behindFrames {
			err = b.give(l)
			blocked[l.kind] = errors.Is(err, ErrFull)
		}
		if errors.Is(err, ErrFull) {
			b.letters[kept] = *l
			kept++
			continue
		}

		if l.kind == letterChunk {
			b.chunks--
			b.numbers -= len(l.chunk.Frames)
		}
		if err != nil && !errors.Is(err, ErrExited) {
			refusals = errors.Join(refusals, err)
		}
	}

	if kept < len(b.letters) {
		b.letters = slices.Delete(b.letters, kept, len(b.letters))
		b.freed.Broadcast()
	}
	return refusals
}

func (b *Inbox) give(l *letter) error {
	switch l.kind {
	case letterMessage:
		return b.to.Post(l.message)
	case letterChunk:
		return b.to.Push(l.chunk)
	}
	return b.to.Signal(l.signal, l.on)
}
