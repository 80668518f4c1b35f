package discord

import (
	"context"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"spiderbot/bot/discordtest"
)

func quickToDefer(t *Timings) { t.Defer, t.Interim = 200*time.Millisecond, time.Millisecond }

// replyAfterInterims gives each text in turn, waits until it has been sent, and then replies.
func (r *rig) replyAfterInterims(reply Reply, texts ...string) {
	before := r.discord.Requests(discordtest.ReplyEdit)
	r.onHandle(func(ctx context.Context, in *Interaction) Reply {
		for i, text := range texts {
			in.Interim(text)
			_ = r.discord.WaitUntil(ctx, func() bool { return r.discord.Requests(discordtest.ReplyEdit) > before+i })
		}
		return reply
	})
}

func TestAnInterimMessageShowsAndIsReplaced(t *testing.T) {
	t.Parallel()
	r := serving(t, quickToDefer)
	r.replyAfterInterims(Reply{Message: private(board("first"))}, "Searching…", "Halfway…")
	first := r.show()
	if !slices.Equal(first.Interim, []string{"Searching…", "Halfway…"}) || first.Message.Content != "first" || !first.Message.Ephemeral {
		t.Fatalf("a command: %+v", first)
	}

	r.replyAfterInterims(Reply{Message: board("second"), Update: true}, "Searching…")
	second := r.tap(first.Message)
	if !slices.Equal(second.Interim, []string{"first\nSearching…"}) || second.Message.Content != "second" || !second.Updated {
		t.Fatalf("an update: %+v", second)
	}

	r.replyAfterInterims(Reply{Message: private(Message{Content: "aside"})}, "Searching…")
	want(t, "an aside", r.tap(second.Message).Message.Content, "aside")
	r.outcome(3)
	left, _ := r.discord.Message(second.Message.ID)
	if left.Content != "second" || len(left.Attachments) != 1 || len(left.Buttons()) != 1 {
		t.Errorf("after an aside the board is %+v", left)
	}
}

func TestAnInterimMessageNeverCoversANewerPress(t *testing.T) {
	t.Parallel()
	r := serving(t, quickToDefer)
	m := r.show().Message
	started, overtaken := make(chan struct{}), make(chan struct{})
	r.onHandle(func(_ context.Context, in *Interaction) Reply {
		close(started)
		<-overtaken
		in.Interim("Searching…")
		time.Sleep(300 * time.Millisecond)
		return Reply{Message: private(Message{Content: "aside"})}
	})
	slow := r.ann.StartPress(m, "tap")
	<-started
	r.replyWith(Reply{Message: board("newer"), Update: true})
	r.tap(m)
	close(overtaken)
	result, err := slow.Wait()
	must(t, err)
	r.outcome(3)
	if left, _ := r.discord.Message(m.ID); left.Content != "newer" || len(result.Interim) > 0 {
		t.Errorf("the board says %q, after %q", left.Content, result.Interim)
	}
}

func TestAQuickReplyShowsNoInterimMessage(t *testing.T) {
	t.Parallel()
	r := serving(t)
	r.onHandle(func(_ context.Context, in *Interaction) Reply {
		in.Interim("one")
		in.Interim("two")
		return Reply{Message: board("done")}
	})
	r.show()
	r.outcome(1)
	want(t, "edits", r.discord.Requests(discordtest.ReplyEdit), 0)
}

func TestASlowPressThatOpensAMessageNeedsNoFollowUp(t *testing.T) {
	t.Parallel()
	r := serving(t, quickToDefer)
	m := r.show().Message
	r.mu.Lock()
	r.opens = true
	r.mu.Unlock()
	r.replyAfterDeferral(Reply{Message: private(board("beside"))})
	if result := r.tap(m); result.Updated || !result.Message.Ephemeral || result.Message.Content != "beside" {
		t.Errorf("got %+v", result)
	}
	want(t, "follow-ups", r.discord.Requests(discordtest.FollowUp), 0)
}

func TestHandlersWaitWhileUploadsAreStuck(t *testing.T) {
	t.Parallel()
	r := serving(t, quickToDefer, func(t *Timings) { t.Turn = time.Second })
	var handled atomic.Int32
	r.onHandle(func(context.Context, *Interaction) Reply {
		handled.Add(1)
		return Reply{Message: board("drawn")}
	})
	stuck, unstick := context.WithCancel(t.Context())
	for range 4 {
		r.client.admission.reserve(stuck, &File{Data: make([]byte, uploadBudget/4)})
	}
	result := r.show()
	if result.Message.Content != "busy" || !result.Deferred || handled.Load() != 0 || r.outcome(1) != Busy {
		t.Errorf("with no room: %+v, and %d calls of the handler", result, handled.Load())
	}

	waiting := r.ann.StartRun(r.channel, "toy show")
	eventually(t, "it waits", func() bool { return r.client.admission.waiting.Load() == 1 })
	unstick()
	result, err := waiting.Wait()
	must(t, err)
	want(t, "once there is room", result.Message.Content, "drawn")
	eventually(t, "all the room is free", func() bool { return r.client.admission.uploads.TryAcquire(uploadBudget) })
}

func TestSlowHandlersDoNotKeepOthersOut(t *testing.T) {
	t.Parallel()
	r := serving(t)
	release := make(chan struct{})
	defer close(release)
	r.onHandle(func(context.Context, *Interaction) Reply { <-release; return Reply{Message: board("slow")} })
	for range mostAtWork + 1 {
		r.ann.StartRun(r.channel, "toy show")
	}
	eventually(t, "every handler has started", func() bool { return r.handledCount() == mostAtWork+1 })
}
