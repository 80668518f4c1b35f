package storagetest

import (
	"spiderbot/engine"
	"spiderbot/storage"
)

// AddSecret adds a copy of a deal to the secret pool of each grade, so that it is
// dealt whichever grade is asked for.
func AddSecret(tx *storage.Tx, deal storage.Deal) error {
	deal.Spare = true
	for _, deal.Grade = range engine.Grades() {
		if err := tx.PutDeal(new(deal)); err != nil {
			return err
		}
	}
	return nil
}
