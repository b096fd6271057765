package operations

import (
	"stemma/graph"
	"stemma/readings"
	"stemma/readings/assist/model/local"
)

// LocalModels says whether this server can read for meaning, and how far its models have come.
type LocalModels struct {
	State   local.State  `json:"state" enum:"ready,downloading,failed,missing,off" doc:"Unless it is ready, some or all of the work goes by words. A failed download is tried again."`
	Held    int64        `json:"held" doc:"The bytes that have arrived."`
	Size    int64        `json:"size" doc:"The bytes of all the models."`
	Problem string       `json:"problem,omitempty" doc:"Why the state is failed. Only admins are told."`
	Models  []LocalModel `json:"models"`
}

// LocalModel is one of the local models.
type LocalModel struct {
	Job     string `json:"job"`
	Repo    string `json:"repo"`
	Commit  string `json:"commit"`
	Licence string `json:"licence"`
	Held    int64  `json:"held"`
	Size    int64  `json:"size"`
	Ready   bool   `json:"ready"`
}

// LocalModels is open to all. A failure's cause names the server's folders and mirror, and so is for admins.
func (s *Site) LocalModels(caller readings.Caller) LocalModels {
	status := s.Models.Status()
	shown := LocalModels{State: status.State, Held: status.Held, Size: status.Size, Models: []LocalModel{}}
	if caller.Is(graph.RoleAdmin) {
		shown.Problem = status.Problem
	}
	for _, one := range status.Models {
		shown.Models = append(shown.Models, LocalModel(one))
	}
	return shown
}
