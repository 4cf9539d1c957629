package conversation

import (
	"github.com/poise/poise/controller"
	"github.com/poise/poise/internal/drive"
	"github.com/poise/poise/internal/snapshot"
)

// machine is the controller of the lifecycle or of the driver. Its calls cannot
// fail here, since their names are fixed.
type machine struct {
	*controller.Controller
	driven drive.Controller `state:"-"`
	stored snapshot.Part    `state:"-"` // The same, converted once, since that can allocate.
}

func newMachine(def *controller.Definition) machine {
	c := controller.New(def, controller.Options{})
	return machine{c, drive.Of(c), drive.Of(c)}
}
