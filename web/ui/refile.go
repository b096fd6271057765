package ui

import (
	"context"

	"stemma/ingest/refile"
)

func (p pages) refileRoutes(r routes) {
	r.form("/sources/:id/merge", func(ctx context.Context, r request) (string, error) {
		source, err := p.Refiling().Merge(ctx, r.caller, r.id(), refile.SourceMerger{Into: r.FormValue("into"), Reason: r.FormValue("reason")})
		return SourcePath(source.ID), err
	})
	r.form("/sources/:id/unmerge", func(ctx context.Context, r request) (string, error) {
		source, err := p.Refiling().Unmerge(ctx, r.caller, r.id(), r.grounds())
		return SourcePath(source.ID), err
	})
	r.form("/sources/:id/twins/:twin/reject", func(ctx context.Context, r request) (string, error) {
		return SourcePath(r.id()), p.Refiling().KeepApart(ctx, r.caller, r.id(), r.Param("twin"))
	})
	r.form("/sources/:id/texts/:hash/choose", func(ctx context.Context, r request) (string, error) {
		source, err := p.Refiling().Choose(ctx, r.caller, r.id(), r.Param("hash"), r.grounds())
		return SourcePath(source.ID), err
	})
	r.form("/sources/:id/texts/:hash/detach", func(ctx context.Context, r request) (string, error) {
		both, err := p.Refiling().Detach(ctx, r.caller, r.id(), r.Param("hash"), r.grounds())
		return SourcePath(both.Detached.ID), err
	})
}
