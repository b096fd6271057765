package api

func (a *api) examinationRoutes() {}
