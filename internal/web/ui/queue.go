package ui

func (p pages) queueRoutes(routes) {}
