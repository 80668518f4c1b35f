package play

import (
	"bytes"
	"context"
	"io"
)

// Export returns all that is stored about the player, as JSON.
func (s *Service) Export(ctx context.Context, who Actor) ([]byte, error) {
	var data bytes.Buffer
	if err := s.ExportTo(ctx, who, &data); err != nil {
		return nil, err
	}
	return data.Bytes(), nil
}

// ExportTo is [Service.Export] for a record of any size: it writes as it reads.
// It holds a connection to the database meanwhile, so w must not wait for a network.
func (s *Service) ExportTo(ctx context.Context, who Actor, w io.Writer) error {
	return s.makeFile(ctx, who, func(ctx context.Context) error {
		return s.read(ctx, who, func(t *txn) error { return t.WriteDossier(w, who.Player) })
	})
}
