package conversation

// Open is [Conversation.OpenStream].
func (c *Conversation) Open() (Ticket, error) { return c.OpenStream() }

// Interrupt is [Conversation.InterruptStream].
func (c *Conversation) Interrupt() error { return c.InterruptStream() }

// Dialogue is [Conversation.Driver].
func (c *Conversation) Dialogue() DriverReading { return c.Driver() }
