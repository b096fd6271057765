package graph

func taskIndexes() []Index { return nil }
