package web

import (
	"bytes"
	"compress/gzip"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"regexp"
	"slices"
	"strings"
	"testing"

	"spiderbot/bot/internal/say"
)

func (c *club) get(path string, headers ...string) *httptest.ResponseRecorder {
	request, response := httptest.NewRequest(http.MethodGet, "/"+path, nil), httptest.NewRecorder()
	for pair := range slices.Chunk(headers, 2) {
		request.Header.Set(pair[0], pair[1])
	}
	c.server.ServeHTTP(response, request)
	return response
}

// pageSources returns the page's own files, by name.
func pageSources(t testing.TB) map[string]string {
	t.Helper()
	files, err := pageFiles.ReadDir("page")
	sources := map[string]string{}
	for _, file := range files {
		text, _ := pageFiles.ReadFile("page/" + file.Name())
		sources[file.Name()] = string(text)
	}
	if err != nil || sources["index.html"] == "" {
		t.Fatalf("the page has no index (%v)", err)
	}
	return sources
}

func captured(pattern, text string) (found []string) {
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1) {
		found = append(found, match[1])
	}
	return found
}

// firstLoad is all that a browser fetches to show a game of four suits.
func firstLoad(t testing.TB, index string) []string {
	paths := append(captured(`(?:src|href)="([^"]+)"`, pageSources(t)["index.html"]), "", "words?in=ru", "art/green/cobweb.png")
	for _, suit := range []string{"spades", "hearts", "diamonds", "clubs"} {
		paths = append(paths, "art/green/four-colour-"+index+"-"+suit+".png")
	}
	return slices.Compact(slices.Sorted(slices.Values(paths)))
}

func TestThePagesFilesAreCompressedAndSentOnce(t *testing.T) {
	c := newClub(t)
	for _, path := range firstLoad(t, "large") {
		plain, packed := c.get(path), c.get(path, "Accept-Encoding", "gzip, br", "Range", "bytes=0-1,2-3")
		c.equal("the statuses of "+path, []int{plain.Code, packed.Code}, []int{http.StatusOK, http.StatusOK})
		c.equal("the policy of "+path, packed.Header().Get("Content-Security-Policy"), policy)
		c.equal("whether "+path+" has a type", packed.Header().Get("Content-Type") != "", true)
		if !strings.HasSuffix(path, ".png") {
			unzip, err := gzip.NewReader(packed.Body)
			c.must(err)
			text, err := io.ReadAll(unzip)
			c.must(err)
			c.equal("whether "+path+" unpacks to itself", bytes.Equal(text, plain.Body.Bytes()), true)
		}
		c.equal("the status of a repeat of "+path, c.get(path, "Accept-Encoding", "gzip", "If-None-Match", packed.Header().Get("ETag")).Code, http.StatusNotModified)
	}
	for _, path := range []string{"page.go", "page/main.js", "art/pink/back.png", "art/", "healthz", "metrics"} {
		c.equal("the status of "+path, c.get(path).Code, http.StatusNotFound)
	}
}

func TestThePagesWordsAreInTheFirstLanguageThatIsKnown(t *testing.T) {
	c := newClub(t)
	for asked, want := range map[string]string{"ja,de-AT,en": "de", "pt-BR": "pt", "ja": "en", "": "en", "../x": "en"} {
		c.equal("the language for "+asked, captured(`"language":"(\w+)"`, c.get("words?in="+asked).Body.String()), []string{want})
	}
}

func TestTheIndexPreloadsEveryModuleAndNothingIsInline(t *testing.T) {
	sources := pageSources(t)
	index := sources["index.html"]
	named := captured(`(?:src|href)="([^"]+)"`, index)
	for name, source := range sources {
		if name != "index.html" && name != "wire.js" && !slices.Contains(named, name) {
			t.Errorf("index.html does not name %s", name)
		}
		if found := regexp.MustCompile(`innerHTML|outerHTML|insertAdjacentHTML|https?://|<style|\sstyle=|\son[a-z]+="`).FindString(source); found != "" {
			t.Errorf("%s has %q", name, found)
		}
	}
}

func TestThePageHasTheMessagesThatItUsesAndNoOthers(t *testing.T) {
	sources := pageSources(t)
	all := strings.Join(slices.Collect(maps.Values(sources)), "\n")
	used := append(captured(`data-(?:say|name)="([^"]+)"`, all), captured(`'([a-z]+\.[a-zA-Z]+)'`, all)...)
	for _, p := range say.Languages() {
		words := p.PageWords()
		for _, id := range used {
			if words[id] == "" {
				t.Errorf("%s lacks %s", p.Language(), id)
			}
		}
		for id, text := range words {
			if !slices.Contains(used, id) && !strings.HasPrefix(id, "alt.hidden.") {
				t.Errorf("the page does not use %s", id)
			}
			for _, value := range captured(`{{\.(\w+)}}`, text) {
				if !regexp.MustCompile(`'` + regexp.QuoteMeta(id) + `', \{.*\b` + value + `\b`).MatchString(all) {
					t.Errorf("the page gives %s no %s", id, value)
				}
			}
		}
	}
}

// BenchmarkFirstLoad reports what a browser with an empty cache is sent for a game of four suits, headers included.
func BenchmarkFirstLoad(b *testing.B) {
	c := openClub(b)
	for _, index := range []string{"large", "small"} {
		b.Run(index+" index", func(b *testing.B) {
			var sent bytes.Buffer
			for paths := firstLoad(b, index); b.Loop(); {
				sent.Reset()
				for _, path := range paths {
					response := c.get(path, "Accept-Encoding", "gzip")
					c.must(response.Header().Write(&sent))
					sent.Write(response.Body.Bytes())
				}
			}
			b.ReportMetric(float64(sent.Len())/1000, "kB")
		})
	}
}
