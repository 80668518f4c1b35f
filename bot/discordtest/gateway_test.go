package discordtest

import (
	"net/http"
	"strings"
	"testing"
	"time"
)

const gatewayQuery = "?v=10&encoding=json"

func TestTheGatewayRefusesABadIdentify(t *testing.T) {
	t.Parallel()
	b := newRawBot(t, Options{IdentifyInterval: time.Hour})
	for extra, refusal := range map[string]string{
		`,"token":"wrong"`:   "close 4004",
		`,"intents":32768`:   "close 4014",
		`,"shard":[2,2]`:     "close 4010",
		`,"properties":null`: "close 4002",
		``:                   "op 9", // too soon after the first
	} {
		b.dial(gatewayPath + gatewayQuery)
		b.identify(extra)
		b.await(refusal)
	}
	b.dial(gatewayPath + "?v=9&encoding=json")
	b.await("close 4012")
	b.server.SetShards(2)
	b.dial(gatewayPath + gatewayQuery)
	b.identify("")
	b.await("close 4011")
	want(t, "violations", len(b.server.Violations()), 5)
}

func TestTheLastIdentifyCostsTheToken(t *testing.T) {
	t.Parallel()
	b := newRawBot(t, Options{})
	want(t, "counted down", strings.Contains(b.call(http.MethodGet, "/gateway/bot", "").text, `"remaining":999`), true)
	b.server.SetIdentifyAllowance(1, time.Hour)
	b.dial(gatewayPath + gatewayQuery)
	b.identify("")
	b.await("close 4004")
	b.call(http.MethodGet, "/gateway/bot", "").wantStatus(401, 0)
}

func TestAResumeReplaysOnlyAtItsOwnAddress(t *testing.T) {
	t.Parallel()
	b := newRawBot(t, Options{})
	b.dial(gatewayPath + gatewayQuery)
	b.identify("")
	session := b.await("READY").SessionID
	b.server.DropGateway()
	must(t, b.server.WaitOffline(t.Context()))
	pending := b.ann.StartRun(b.channel, "toy show")
	resume := func(path string) {
		b.dial(path + gatewayQuery)
		b.say(`{"op":6,"d":{"token":%q,"session_id":%q,"seq":2}}`, b.server.Token(), session)
	}
	resume(gatewayPath)
	b.await("op 9")
	resume(resumePath)
	b.answer(b.await("INTERACTION_CREATE"), `{"type":4,"data":{"content":"back"}}`)
	b.await("RESUMED")
	must(t, b.server.WaitReady(t.Context()))
	result, _ := pending.Wait()
	want(t, "reply", result.Message.Content, "back")
}
