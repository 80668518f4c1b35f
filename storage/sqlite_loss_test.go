package storage_test

import (
	"bytes"
	"errors"
	"os"
	"testing"

	"spiderbot/storage"
	"spiderbot/storage/upkeep"
)

func TestAWriteDuringWhichTheFileGoesIsNotCalledSaved(t *testing.T) {
	path := newFile(t)
	s := openAt(t, path)
	err := s.WriteAlone(t.Context(), func(tx *storage.Tx) error {
		return errors.Join(tx.PutPlayer(storage.Player{ID: "1"}), os.Rename(path, path+".moved"))
	})
	if !errors.Is(err, storage.ErrUnconfirmed) {
		t.Errorf("the write at that moment: %v", err)
	}
	if err := addPlayer(t, s, "2"); !errors.Is(err, storage.ErrNotSaved) {
		t.Errorf("the next write: %v", err)
	}
	must(t, s.Close())
	wantPlayers(t, openAt(t, path+".moved"), "1")
}

func TestWhatIsCopiedOntoTheFileIsNoticedAndLeftWhole(t *testing.T) {
	for name, write := range map[string]func(live, source string){
		"a backup":         func(live, source string) { must(t, upkeep.Backup(t.Context(), live, source)) },
		"another database": func(_, source string) { must(t, openAt(t, source).Close()) },
		"an empty file":    func(_, source string) { must(t, os.WriteFile(source, nil, 0o600)) },
	} {
		path, source := newFile(t), tempPath(t)
		s, err := storage.Open(t.Context(), path)
		must(t, err)
		write(path, source)
		must(t, addPlayer(t, s, "1"))
		copyFile(t, source, path)
		if err := addPlayer(t, s, "2"); !errors.Is(err, storage.ErrNotSaved) {
			t.Errorf("a write after %s: %v", name, err)
		}
		if _, err := s.Rescue(""); !errors.Is(err, storage.ErrOverwritten) {
			t.Errorf("a rescue after %s: %v", name, err)
		}
		wantError(t, s.Close(), "overwritten")
		want, wantErr := os.ReadFile(source)
		if got, err := os.ReadFile(path); err != nil || wantErr != nil || !bytes.Equal(got, want) {
			t.Errorf("%s was written to (error %v)", name, errors.Join(err, wantErr))
		}
	}
}

func TestARescueFallsBackOnTheOtherFolder(t *testing.T) {
	folder := t.TempDir() + "/data"
	must(t, os.Mkdir(folder, 0o700))
	must(t, os.Rename(newFile(t), folder+"/spider.db"))
	s := openAt(t, folder+"/spider.db")
	must(t, addPlayer(t, s, "1"))
	must(t, errors.Join(os.RemoveAll(folder), os.WriteFile(folder, nil, 0o600)))
	_, err := s.Rescue("")
	wantError(t, err, "not a directory")
	rescued, err := s.Rescue(t.TempDir())
	must(t, err)
	wantPlayers(t, openAt(t, rescued), "1")
}
