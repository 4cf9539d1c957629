package conversation

import (
	"time"

	"github.com/poise/poise/controller"
	"github.com/poise/poise/internal/backstage"
	"github.com/poise/poise/internal/snapshot"
)

// machine is the controller of the lifecycle or of the driver. Its calls cannot
// fail here, since their names are fixed.
type machine struct {
	*controller.Controller
	stored snapshot.Part `state:"-"` // The controller, converted once, since that can allocate.
}

func newMachine(def *controller.Definition) machine {
	c := controller.New(def, controller.Options{})
	return machine{Controller: c, stored: backstage.Of(c)}
}

// advance moves the machine's clock to a time, as a whole tick of its own.
func (m machine) advance(to time.Duration) { _ = backstage.Of(m.Controller).Advance(to, true) }

func (m machine) due() time.Duration { return backstage.Of(m.Controller).Due() }
