package controller

// ForgetListeners removes every listener, as before handing a pooled character
// to another user. From inside a listener or hook it does nothing.
func (c *Controller) ForgetListeners() {
	if !c.busy {
		c.listeners = nil
	}
}
