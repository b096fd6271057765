package ui

func (p pages) examinationRoutes(routes) {}
