package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func writeDotEnv(t *testing.T, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), ".env")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestDotEnvAsPeopleSaveIt(t *testing.T) {
	for name, text := range map[string]string{
		"plain":            "SPIDER_SAMPLE=a.b-c\n",
		"no final newline": "SPIDER_SAMPLE=a.b-c",
		"shell style":      "# The token\nexport SPIDER_SAMPLE='a.b-c' # from the portal\n",
		"spaces":           "\nSPIDER_SAMPLE = \"a.b-c\"\n\n",
		"Notepad":          "\ufeffSPIDER_SAMPLE=a.b-c\r\n",
		"set twice":        "SPIDER_SAMPLE=old\nSPIDER_SAMPLE=a.b-c\n",
		"PowerShell":       "\xff\xfe" + strings.Join(strings.Split("SPIDER_SAMPLE=a.b-c\r\n", ""), "\x00") + "\x00",
	} {
		t.Run(name, func(t *testing.T) {
			t.Setenv("SPIDER_SAMPLE", "")
			if _, err := loadEnvironment(writeDotEnv(t, text)); err != nil || os.Getenv("SPIDER_SAMPLE") != "a.b-c" {
				t.Errorf("read %q, error %v", os.Getenv("SPIDER_SAMPLE"), err)
			}
		})
	}
}

func TestAPasswordInDotEnvArrivesWhole(t *testing.T) {
	t.Setenv("CD9", "a variable that is set")
	for _, password := range []string{`ab$CD9`, `$CD9`, `ab$$`, `a$(b)`, `a\$B`, `a\nb`, `#a#b`, `~/a`, `$HOME`, `a=b:c`} {
		for _, quote := range []string{"", `'`, `"`} {
			t.Setenv("PGPASSWORD", "")
			_, err := loadEnvironment(writeDotEnv(t, "PGPASSWORD="+quote+password+quote+" # the database's\n"))
			if got := os.Getenv("PGPASSWORD"); err != nil || got != password {
				t.Errorf("%s arrived as %q (error %v)", quote+password+quote, got, err)
			}
		}
	}
}

func TestMalformedDotEnvIsNotQuoted(t *testing.T) {
	for _, c := range []struct{ name, text, want string }{
		{"a bare token", "hunter2.hunter2", "line 1"},
		{"no equals sign", "# Settings\nSPIDER_SAMPLE hunter2\nSPIDER_OTHER=1\n", "line 2"},
		{"an open quote", "SPIDER_OTHER=1\n\nSPIDER_SAMPLE=\"hunter2\n", "line 3"},
		{"a Windows command", "set SPIDER_SAMPLE=hunter2\n", "line 1"},
		{"no name", "SPIDER_OTHER=1\n=hunter2\n", "line 2"},
		{"a reference", "\nSPIDER_SAMPLE=$hunter2/games.db\n", "SPIDER_SAMPLE in "},
		{"a reference in a URL", "\nSPIDER_SAMPLE=postgres://u:${hunter2}@h/d\n", "line 2 refers to another variable"},
		{"a reference for a password", "PGSAMPLE=${hunter2}\n", "line 1 refers to another variable"},
		{"a zero byte", "SPIDER_SAMPLE=hunter2\x00\n", "UTF-8"},
		{"a huge file", strings.Repeat("hunter2", maxTextFile), "too large"},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Setenv("SPIDER_SAMPLE", "")
			_, err := loadEnvironment(writeDotEnv(t, c.text))
			if err == nil || !strings.Contains(err.Error(), c.want) || strings.Contains(err.Error(), "hunter2") {
				t.Errorf("got %v, want an error that says %q and keeps the secret", err, c.want)
			}
		})
	}
}

func TestASettingMeansTheSameFromEverySource(t *testing.T) {
	t.Setenv("HOME", "/home/host")
	t.Setenv("USERPROFILE", "/home/host")
	for written, want := range map[string]string{
		` # the default`:          "",
		`#none`:                   "",
		`"" # blank`:              "",
		`games.db # one # two`:    "games.db",
		"games.db \r":             "games.db",
		`"my games.db"`:           "my games.db",
		`'my #1.db' # quoted`:     "my #1.db",
		`"#1.db"`:                 "#1.db",
		`a#b.db`:                  "a#b.db",
		`~/games.db`:              "/home/host/games.db",
		`$HOME/games.db`:          "/home/host/games.db",
		`"${HOME}/games.db"`:      "/home/host/games.db",
		`postgres://u:a$B1@h/d`:   "postgres://u:a$B1@h/d",
		`\\nas\bots\games.db`:     `\\nas\bots\games.db`,
		`"C:\new\games.db"`:       `C:\new\games.db`,
		`C:\new\games.db # there`: `C:\new\games.db`,
	} {
		// Docker hands a program the text after the equals sign as it stands.
		for source, c := range map[string]struct{ variable, file string }{
			"Docker": {variable: written}, ".env": {file: "SPIDER_SAMPLE=" + written + "\n"},
		} {
			t.Setenv("SPIDER_SAMPLE", c.variable)
			_, err := loadEnvironment(writeDotEnv(t, c.file))
			if got, set := os.LookupEnv("SPIDER_SAMPLE"); err != nil || got != want || set != (want != "") {
				t.Errorf("%q from %s is %q (error %v), want %q", written, source, got, err, want)
			}
		}
	}
}
