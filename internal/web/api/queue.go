package api

func (a *api) queueRoutes() {}
