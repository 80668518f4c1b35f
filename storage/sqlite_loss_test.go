package storage

import (
	"bytes"
	"errors"
	"os"
	"testing"
)

func TestAWriteDuringWhichTheFileGoesIsNotCalledSaved(t *testing.T) {
	path := tempPath(t)
	s := openAt(t, path)
	err := s.Write(t.Context(), func(tx *Tx) error { return errors.Join(tx.PutPlayer(Player{ID: "1"}), os.Rename(path, path+".moved")) })
	if !errors.Is(err, ErrUnconfirmed) {
		t.Errorf("the write at that moment: %v", err)
	}
	if err := addPlayer(t, s, "2"); !errors.Is(err, ErrNotSaved) {
		t.Errorf("the next write: %v", err)
	}
	must(t, s.Close())
	if got := playersAt(t, path+".moved"); got != "1" {
		t.Errorf("players in the file that was moved: %s", got)
	}
}

func TestWhatIsCopiedOntoTheFileIsNoticedAndLeftWhole(t *testing.T) {
	for name, write := range map[string]func(live, source string){
		"a backup":         func(live, source string) { must(t, Backup(t.Context(), live, source)) },
		"another database": func(_, source string) { must(t, openAt(t, source).Close()) },
		"an empty file":    func(_, source string) { must(t, createPrivate(source)) },
	} {
		path, source := tempPath(t), tempPath(t)
		s, err := Open(t.Context(), path)
		must(t, err)
		write(path, source)
		must(t, addPlayer(t, s, "1"))
		copyFile(t, source, path)
		if err := addPlayer(t, s, "2"); !errors.Is(err, ErrNotSaved) {
			t.Errorf("a write after %s: %v", name, err)
		}
		if _, err := s.Rescue(""); !errors.Is(err, ErrOverwritten) {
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
	s := openAt(t, folder+"/spider.db")
	must(t, addPlayer(t, s, "1"))
	must(t, errors.Join(os.RemoveAll(folder), createPrivate(folder)))
	_, err := s.Rescue("")
	wantError(t, err, "not a directory")
	rescued, err := s.Rescue(t.TempDir())
	must(t, err)
	if got := playersAt(t, rescued); got != "1" {
		t.Errorf("players in the copy: %s", got)
	}
}
