package web

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"spiderbot/bot/internal/play"
	"spiderbot/engine"
	"spiderbot/engine/enginetest"
)

// The means by which the page is tested in Chromium.

// network lies between a browser and a web board, which it serves under a path. It can be slow or broken.
type network struct {
	url string

	mu          sync.Mutex
	server      http.Handler
	drawn       *engine.Game // if set, it answers in the place of the game service
	delay       time.Duration
	down        bool          // no action gets through
	faulty      string        // this action is answered with 503
	dropAnswers int           // so many moves are played, but not answered
	held        chan struct{} // moves wait until it is closed
	moves       []string      // of each request that got through, but for repeats
	lastFrom    *Ref          // the board that the last of those named
}

func newNetwork(c *club) *network {
	n := &network{server: c.server}
	mux := http.NewServeMux()
	mux.Handle("/spider/", http.StripPrefix("/spider", n))
	mux.Handle("/spider/testdata/", http.StripPrefix("/spider", http.FileServer(http.Dir("."))))
	server := httptest.NewServer(mux)
	c.t.Cleanup(func() {
		n.release()
		server.CloseClientConnections()
		server.Close()
	})
	n.url = server.URL + "/spider/"
	return n
}

func (n *network) set(change func()) {
	n.mu.Lock()
	defer n.mu.Unlock()
	change()
}

func (n *network) hold() { n.set(func() { n.held = make(chan struct{}) }) }

func (n *network) release() {
	n.set(func() {
		if n.held != nil {
			close(n.held)
		}
		n.held = nil
	})
}

func (n *network) sent() (moves string) {
	n.set(func() { moves = strings.Join(n.moves, "|") })
	return moves
}

func (n *network) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	n.mu.Lock()
	server, delay, down, held, drawn := n.server, n.delay, n.down, n.held, n.drawn
	n.mu.Unlock()
	if r.Method != http.MethodPost {
		server.ServeHTTP(w, r)
		return
	}
	isMove := r.URL.Path == "/api/move"
	if time.Sleep(delay); isMove && held != nil {
		<-held
	}
	var faulty bool
	if n.set(func() { faulty = r.URL.Path == "/api/"+n.faulty }); faulty {
		respond(w, http.StatusServiceUnavailable, Answer{Notice: Text{{Text: "A lasting fault."}}})
		return
	}
	if down {
		panic(http.ErrAbortHandler)
	}
	var body strings.Builder
	request, _ := readRequest(io.TeeReader(r.Body, &body))
	var drop bool
	n.set(func() {
		if isMove && (n.lastFrom == nil || *n.lastFrom != request.Board) {
			n.moves, n.lastFrom = append(n.moves, request.Moves), &request.Board
		}
		if isMove {
			drop, n.dropAnswers = n.dropAnswers > 0, max(n.dropAnswers-1, 0)
		}
	})
	again := httptest.NewRequestWithContext(context.WithoutCancel(r.Context()), r.Method, r.URL.Path, strings.NewReader(body.String()))
	again.Header = r.Header
	switch {
	case drawn != nil:
		n.set(func() { respond(w, http.StatusOK, answerFrom(drawn, request)) })
	case drop:
		server.ServeHTTP(httptest.NewRecorder(), again)
		panic(http.ErrAbortHandler)
	default:
		server.ServeHTTP(w, again)
	}
}

// answerFrom plays a request on a drawn table, which no stored deal need lead to.
func answerFrom(g *engine.Game, r Request) Answer {
	if r.Board.Revision == len(g.Log()) {
		_, _ = g.Play(r.line, engine.Rules{}) // The board shows whether it was played.
	}
	b := boardOfEngine(g, engine.Rules{})
	if g.Won() {
		b.Ending = Text{{Text: "You won!"}}
	}
	return Answer{Token: "drawn", Board: b}
}

func boardOfEngine(g *engine.Game, rules engine.Rules) *Board {
	b := &Board{
		Ref: Ref{ID: 1, Revision: len(g.Log())}, Status: Playing, Difficulty: engine.Advanced, Table: tableOf(play.FrameOf(g)),
		Title: Text{{Text: "A drawn table"}}, Language: "en", Last: g.Last().Action.String(), CanUndo: g.CanUndo(rules),
		UnrestrictedDeal: rules.UnrestrictedDeal, UnrestrictedUndo: rules.UnrestrictedUndo,
	}
	if g.Won() {
		b.Status = Won
	}
	return b
}

// patience only turns a hang into a failure that names its step.
const patience = 40 * time.Second

// chromium is a running browser.
type chromium struct{ ctx context.Context }

func launchChromium(t *testing.T) chromium {
	t.Helper()
	enginetest.SkipUnlessLong(t)
	var path string
	for _, name := range []string{"google-chrome", "chromium-browser", "chromium"} {
		if found, err := exec.LookPath(name); err == nil {
			path = found
		}
	}
	if path == "" && os.Getenv("CI") == "true" {
		t.Fatal("CI needs chromium on PATH")
	} else if path == "" {
		t.Skip("install chromium to test the page in a browser")
	}
	t.Parallel() // These tests mostly wait.
	ctx, cancel := context.WithTimeout(context.Background(), 8*patience)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewExecAllocator(ctx, append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(path), chromedp.DisableGPU, chromedp.Flag("no-sandbox", os.Geteuid() == 0),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true), chromedp.Flag("no-proxy-server", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"))...)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewContext(ctx)
	t.Cleanup(cancel)
	if err := chromedp.Do(ctx); err != nil {
		t.Fatal(err)
	}
	return chromium{ctx}
}

type screenSize struct{ width, height int64 }

var upright, sideways, desktop = screenSize{360, 640}, screenSize{640, 360}, screenSize{1280, 800}

// tab is a page in Chromium. Each test has its own port, and so its own storage.
type tab struct {
	*member
	net     *network
	browser chromium
	ctx     context.Context
	// touchedAt is the time on the events of the last touch. It runs ahead of the clock,
	// so that which taps are double does not depend on how fast the test runs.
	touchedAt time.Time
}

// run runs a test in a blank tab, on an upright phone.
func (b chromium) run(t *testing.T, name string, test func(t *testing.T, p *tab)) {
	t.Run(name, func(t *testing.T) {
		c := openClub(t)
		test(t, b.newTab(c.member("1"), newNetwork(c)))
	})
}

// newTab fails its test if a script throws or the content security policy is broken.
func (b chromium) newTab(m *member, net *network) *tab {
	ctx, cancel := chromedp.NewContext(b.ctx, chromedp.WithNewWindow(true))
	p := &tab{member: m, net: net, browser: b, ctx: ctx}
	p.resize(upright)
	// The browser's question before leaving with unsaved moves would hold a test up.
	p.beforeScripts(`addEventListener('beforeunload', (event) => event.isTrusted && event.stopImmediatePropagation())`)
	var listening sync.WaitGroup
	messages := chromedp.Console(ctx)
	listening.Go(func() {
		for message, err := range messages {
			if err == nil && (message.IsException() || message.Source == "security") {
				m.t.Errorf("the console says: %s (%s:%d)", message.Text, message.URL, message.Line+1)
			}
		}
	})
	m.t.Cleanup(func() {
		cancel()
		listening.Wait()
	})
	return p
}

func (p *tab) do(steps ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	p.must(chromedp.Do(p.ctx, steps...))
}

func (p *tab) resize(size screenSize) {
	p.t.Helper()
	var phone []chromedp.EmulateViewportOption
	if size != desktop {
		phone = append(phone, chromedp.EmulateMobile, chromedp.EmulateTouch)
	}
	p.do(chromedp.EmulateViewport(size.width, size.height, phone...))
	inPage[bool](p, `new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(() => resolve(true))))`)
}

func inPage[T any](p *tab, expression string, values ...any) T {
	p.t.Helper()
	if len(values) > 0 {
		expression = fmt.Sprintf(expression, values...)
	}
	ctx, cancel := context.WithTimeout(p.ctx, patience)
	defer cancel()
	result, err := chromedp.Run(ctx, chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
	if err != nil {
		p.t.Fatalf("%.200s: %v", expression, err)
	}
	return result
}

// until waits for an expression to be true, even across a reload.
func (p *tab) until(condition string, values ...any) {
	p.t.Helper()
	condition = fmt.Sprintf(condition, values...)
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); time.Sleep(15 * time.Millisecond) {
		if met, _ := chromedp.Run(p.ctx, chromedp.Evaluate[bool]("Boolean("+condition+")")); met {
			return
		}
	}
	p.t.Fatalf("waited in vain for %s. The page reads:\n%s\n%s", condition, inPage[string](p, "document.body.innerText"), p.labels())
}

// shows waits for some text to show in an element.
func (p *tab) shows(selector, text string) {
	p.t.Helper()
	p.until(`((e) => e?.checkVisibility() && e.innerText.replaceAll('\ufe0e', '').replaceAll('\u00a0', ' ').includes(%q))(document.querySelector(%q))`, text, selector)
}

// saved waits until the server has every move.
func (p *tab) saved() {
	p.t.Helper()
	p.until(`document.querySelector('body.ready:not([data-pending])')`)
}

// rests waits until all is saved and nothing moves.
func (p *tab) rests() {
	p.t.Helper()
	p.until(`document.querySelector('body.ready:not([data-pending])') && !document.querySelector('.flying, .leaving') && document.getAnimations().length === 0`)
}

func (p *tab) linkTo(board play.BoardID) string {
	p.t.Helper()
	return p.net.url + "#" + p.follows(board).link
}

func (p *tab) visit(g play.Game) *tab {
	p.t.Helper()
	p.do(chromedp.Navigate(p.linkTo(play.BoardID{Item: g.ID})))
	p.rests()
	return p
}

// visitDrawn opens a table that is written as for [enginetest.Position].
func (p *tab) visitDrawn(rows ...string) {
	p.t.Helper()
	p.net.set(func() { p.net.drawn = engine.NewGame(enginetest.Position(p.t, rows...)) })
	p.do(chromedp.Navigate(p.net.url + "#drawn"))
	p.rests()
}

// beforeScripts runs some JavaScript at the start of each page from now on.
func (p *tab) beforeScripts(source string) {
	p.t.Helper()
	_, err := chromedp.Call(p.ctx, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: source})
	p.must(err)
}

func (p *tab) reload() {
	p.t.Helper()
	p.do(chromedp.Reload())
	p.until(`document.querySelector('body.ready')`)
}

// labels is what a screen reader finds in the columns.
func (p *tab) labels() string {
	p.t.Helper()
	return inPage[string](p, `[...document.querySelectorAll('[data-column]')].map((column) => column.ariaLabel).join(' ')`)
}

func (p *tab) hasColumns(sentences ...string) {
	p.t.Helper()
	for _, sentence := range sentences {
		if labels := p.labels(); !strings.Contains(labels, sentence) {
			p.t.Fatalf("%q is not in %q", sentence, labels)
		}
	}
}

// view is the table as the server has it.
func (p *tab) view() (v engine.View) {
	p.t.Helper()
	var drawn *engine.Game
	p.net.set(func() {
		if drawn = p.net.drawn; drawn != nil {
			v = drawn.View()
		}
	})
	if drawn == nil {
		return p.inChat().View
	}
	return v
}

// isInStep checks that the page comes to rest with the server's table, and with each card in its column.
func (p *tab) isInStep() {
	p.t.Helper()
	p.rests()
	v := p.view()
	var want []string
	for c, pile := range v.Columns {
		for range pile.Hidden {
			want = append(want, engine.Column(c).String())
		}
		for _, card := range pile.Cards {
			want = append(want, engine.Column(c).String()+card.String())
		}
	}
	p.equal("the cards, by the column that they lie over", inPage[string](p, `[...document.querySelectorAll('[data-card]')].map((card) => {
		const box = card.getBoundingClientRect();
		const over = [...document.querySelectorAll('[data-column]')].find((column) => {
			const lane = column.getBoundingClientRect();
			return box.left >= lane.left - 1 && box.right <= lane.right + 1 && box.top >= lane.top && box.bottom <= lane.bottom;
		});
		return (over === card.parentElement ? over.dataset.column : 'astray ') + card.dataset.card;
	}).join(' ')`), strings.Join(want, " "))
}

type point struct{ X, Y float64 }

func (at point) plus(x, y float64) point { return point{at.X + x, at.Y + y} }

// card is a point in the top strip of a column's nth card from its end.
func (p *tab) card(column string, nth int) point {
	p.t.Helper()
	return inPage[point](p, `(() => {
		const card = [...document.querySelectorAll('[data-column=%s] [data-card]')].at(-%d);
		const [x, y = 0] = card.style.translate.split(' ').map(parseFloat);
		const table = card.offsetParent.getBoundingClientRect();
		return {X: table.x + x + card.offsetWidth / 2, Y: table.y + y + 4};
	})()`, column, nth)
}

func (p *tab) middle(selector string) point {
	p.t.Helper()
	p.until(`document.querySelector(%q)?.checkVisibility()`, selector)
	return inPage[point](p, `((box) => ({X: box.x + box.width / 2, Y: box.y + box.height / 2}))(document.querySelector(%q).getBoundingClientRect())`, selector)
}

func (p *tab) column(letter string) point { return p.middle("[data-column=" + letter + "]") }

// touch sends a touch event that long after the last. A finger's place in the list is its id.
func (p *tab) touch(kind input.DispatchTouchEventType, after time.Duration, fingers ...point) {
	p.t.Helper()
	if now := time.Now(); p.touchedAt.Before(now) && after >= time.Second {
		p.touchedAt = now
	}
	p.touchedAt = p.touchedAt.Add(after)
	event := input.DispatchTouchEventParams{Type: kind, TouchPoints: []*input.TouchPoint{}, Timestamp: input.TimeSinceEpoch(float64(p.touchedAt.UnixMilli()) / 1000)}
	for id, at := range fingers {
		event.TouchPoints = append(event.TouchPoints, &input.TouchPoint{X: at.X, Y: at.Y, ID: new(float64(id))})
	}
	_, err := chromedp.Call(p.ctx, input.DispatchTouchEvent, event)
	p.must(err)
}

const (
	touchStart, touchMove = input.DispatchTouchEventTypeTouchStart, input.DispatchTouchEventTypeTouchMove
	touchEnd, touchCancel = input.DispatchTouchEventTypeTouchEnd, input.DispatchTouchEventTypeTouchCancel
	instant               = 40 * time.Millisecond
)

func (p *tab) tapAfter(pause time.Duration, at point) {
	p.t.Helper()
	p.touch(touchStart, pause, at)
	p.touch(touchEnd, instant)
}

func (p *tab) tap(at point) {
	p.t.Helper()
	p.tapAfter(time.Second, at)
}

// press taps a button, and waits for its click.
func (p *tab) press(selector string) {
	p.t.Helper()
	at := p.middle(selector)
	inPage[bool](p, `(window.clicked = false, addEventListener('click', () => { window.clicked = true; }, {capture: true, once: true}), true)`)
	p.tap(at)
	p.until(`window.clicked`)
}

// carry puts a finger down and moves it, and leaves it there.
func (p *tab) carry(from, to point) {
	p.t.Helper()
	p.touch(touchStart, time.Second, from)
	p.touch(touchMove, instant, point{(from.X + to.X) / 2, (from.Y + to.Y) / 2})
	p.touch(touchMove, instant, to)
}

func (p *tab) drag(from, to point) {
	p.t.Helper()
	p.carry(from, to)
	p.touch(touchEnd, 10*instant)
}

// finishes plays a line in chat but for its last move, which it drags on the page.
func (p *tab) finishes(g play.Game, line engine.Line) {
	p.t.Helper()
	last := line[len(line)-1]
	g = p.taps(g, line[:len(line)-1])
	p.visit(g).drag(p.card(last.From.String(), len(g.View.Moving(last))), p.column(last.To.String()))
}

// plays makes a line's moves by dragging, and waits only for cards that turn up. Its game follows along.
func (p *tab) plays(g *engine.Game, line engine.Line) {
	p.t.Helper()
	for _, a := range line {
		step, err := g.Apply(a, engine.Rules{})
		p.must(err)
		if a.Kind == engine.DealRow {
			p.press("#stock")
			p.until(`document.querySelector('#question[open]') || document.querySelector('#stock').ariaLabel.includes('%d')`, g.View().DealsLeft)
			if inPage[bool](p, `document.querySelector('#question').open`) {
				p.press("#yes")
			}
		} else {
			p.drag(p.card(a.From.String(), step.Count), p.column(a.To.String()))
		}
		if step.Completed != 0 {
			p.until(`!document.querySelector('.leaving')`)
		}
		if step.Turned != 0 || a.Kind == engine.DealRow {
			p.saved()
		}
	}
}

func (p *tab) keys(keys string) {
	p.t.Helper()
	p.do(chromedp.KeyEvent(keys))
}

// inModule calls a function that a script of testdata exports, and fails if that throws.
func (p *tab) inModule(file, function string, argument any) string {
	p.t.Helper()
	text, err := json.Marshal(argument)
	p.must(err)
	return inPage[string](p, `import('./testdata/%s').then(async (module) => String(await module.%s(%s)))`, file, function, text)
}
