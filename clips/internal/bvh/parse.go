package bvh

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/files"
)

type parser struct {
	scanner
	limits files.Limits
	file   *File
}

// readHierarchy reads up to and including the word MOTION.
func (p *parser) readHierarchy() error {
	if err := p.expect("HIERARCHY"); err != nil {
		return err
	}
	for {
		word := p.word()
		switch {
		case strings.EqualFold(word, "ROOT"):
			if err := p.readJoint(p.name(), -1, 1); err != nil {
				return err
			}
		case len(p.file.Joints) == 0:
			return unexpected("ROOT", word)
		case strings.EqualFold(word, "MOTION"):
			return nil
		default:
			return unexpected("ROOT or MOTION", word)
		}
	}
}

// readJoint reads a joint's braces and all that is in them.
func (p *parser) readJoint(name string, parent int, depth int64) error {
	index := len(p.file.Joints)
	err := cmp.Or(files.Depth.Check(p.limits, depth), files.Nodes.Check(p.limits, int64(index)+1))
	if err != nil {
		return err
	}
	if err := p.expect("{"); err != nil {
		return err
	}
	p.file.Joints = append(p.file.Joints, Joint{Name: name, Parent: parent})

	for err == nil {
		switch word := p.word(); strings.ToUpper(word) {
		case "}":
			return nil
		case "OFFSET":
			p.file.Joints[index].Offset, err = p.readOffset()
		case "CHANNELS":
			err = p.readChannels(&p.file.Joints[index])
		case "JOINT":
			err = p.readJoint(p.name(), index, depth+1)
		case "END":
			p.name() // It is "Site", and a few writers add more.
			err = p.readJoint(name+"_end", index, depth+1)
		default:
			err = unexpected(fmt.Sprintf("OFFSET, CHANNELS, JOINT, End Site or the } of %.40q", name), word)
		}
	}
	return err
}

func (p *parser) readOffset() (offset exact.Vec, err error) {
	for _, x := range []*float64{&offset.X, &offset.Y, &offset.Z} {
		*x, err = number(p.word())
		if err != nil {
			break
		}
	}
	return offset, err
}

func (p *parser) readChannels(j *Joint) error {
	if j.channels != nil {
		return fmt.Errorf("%.40q has CHANNELS twice", j.Name)
	}
	count, err := p.count("a count of channels")
	if err != nil {
		return err
	}
	const most = 6
	if count > most {
		return fmt.Errorf("a joint has up to %d channels, for its position and rotation, not %d", most, count)
	}

	j.first = p.file.width
	p.file.width += count
	for range count {
		word := p.word()
		c, known := channelNamed(word)
		if !known {
			return unexpected("a channel, such as Xposition or Zrotation", word)
		}
		j.channels = append(j.channels, c)
	}
	return nil
}

// The times between frames that are believed, in seconds.
const shortestFrame, longestFrame = 1e-6, 3600

func (p *parser) readMotion() error {
	f := p.file
	if err := p.expect("Frames"); err != nil {
		return err
	}
	countLine := p.line
	stated, err := p.count("a count of frames")
	if err != nil {
		return err
	}
	if err := p.checkKeys(stated); err != nil {
		return err
	}

	if err := p.expect("Frame", "Time"); err != nil {
		return err
	}
	f.FrameTime, err = number(p.word())
	if err != nil {
		return err
	}
	timeLine := p.line

	// The count is only a hint, and a number takes at least two bytes.
	f.values = make([]float32, 0, min(int64(stated)*int64(f.width), int64(len(p.rest)/2+1)))
	if err := p.readFrames(); err != nil {
		return err
	}

	if f.Frames > 1 && (f.FrameTime < shortestFrame || f.FrameTime > longestFrame) {
		p.line = timeLine
		return fmt.Errorf("the frame time, %g, is out of range: it must be from %g to %d seconds", f.FrameTime, shortestFrame, longestFrame)
	}
	return p.compareCount(stated, countLine)
}

// checkKeys counts a position and a rotation for each joint in each frame.
func (p *parser) checkKeys(frames int) error {
	return files.Keys.Check(p.limits, int64(frames)*int64((p.file.width+2)/3))
}

// readFrames reads a frame from each line. Were a line's numbers run together with the
// next, one that lacked a number would shift all the later ones onto the wrong joints.
func (p *parser) readFrames() error {
	f := p.file
	for word := p.word(); word != ""; word = p.word() {
		if err := p.checkKeys(f.Frames + 1); err != nil {
			return err
		}

		count := 0
		for ; word != ""; word = p.wordOnLine() {
			x, err := number(word)
			if err != nil {
				return err
			}
			if count < f.width {
				f.values = append(f.values, float32(x))
			}
			count++
		}
		if count != f.width {
			return p.wrongWidth(count)
		}
		f.Frames++
	}
	return nil
}

func (p *parser) wrongWidth(count int) error {
	message := fmt.Sprintf("this frame has %d numbers, but the joints have %d channels", count, p.file.width)
	if count < p.file.width && strings.TrimSpace(p.rest) == "" {
		message += "; the file may have been cut short"
	}
	return errors.New(message)
}

// compareCount forgives a count that is off by one, as many writers' are. With more
// frames than it says nothing is lost, but with fewer, the end of the take is.
func (p *parser) compareCount(stated, line int) error {
	f := p.file
	if f.width == 0 || f.Frames == stated {
		return nil
	}
	message := fmt.Sprintf("the file says that it has %d frames, but has %d", stated, f.Frames)
	if f.Frames < stated-1 {
		p.line = line
		return errors.New(message + "; if it was not cut short, correct that count")
	}
	f.Warnings = append(f.Warnings, Warning{Line: line, Message: message})
	return nil
}
