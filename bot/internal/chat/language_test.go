package chat

import (
	"strings"
	"testing"
	"time"

	"spiderbot/bot/discordtest"
)

func (p *player) speaks(locale string) *player {
	p.user.SetLocale(locale)
	return p
}

func TestAReplyFollowsTheClientUnlessALanguageIsChosen(t *testing.T) {
	p := newRig(t).player("one").shuffle(12)
	for locale, want := range map[string]string{
		"es-419": "Puntos 500", "es-ES": "Puntos 500", "pt-BR": "Pontos 500", "fr": "Coups 0", "ru": "Очки 500", "en-GB": "Moves 0", "ja": "Moves 0",
	} {
		p.speaks(locale).run("spider resume").reads(want)
	}
	p.speaks("de").run("spider resume").press("Mehr", "Optionen").selects("Русский").reads("Настройки", "Очки 500")
	equal(p, "alt text", strings.HasPrefix(p.table(), "a: 5 закрытых, "), true)
	p.restart()
	p.run("spider privacy").reads("Что я о вас храню").press("Выгрузить")
	equal(p, "in the export", strings.Contains(strings.ReplaceAll(string(p.sees.Attachments[0].Data), " ", ""), `"language":"ru"`), true)
	p.run("spider settings").selects("Discord").reads("Optionen")
}

func TestWhatEveryoneReadsHasOneLanguage(t *testing.T) {
	r := newRig(t)
	r.stock(2)
	r.admin().setUp(discordtest.String("language", "de")).reads("Language: Deutsch")
	russian, french := r.player("one").speaks("ru"), r.player("two").speaks("fr")
	russian.post().reads("Spider des Tages 1").press("Spiel").reads("Очки 500")

	french.looking(russian.run("spider together").sees).reads("Очки").press("Ещё").reads("le créateur").press("Aide").reads("Comment jouer")
	french.looking(russian.run("spider race").reads("Гонка").sees).press("Участвовать").reads("Coups 0")
}

func TestAReminderIsInTheLanguageOfTheClientThatLastPlayed(t *testing.T) {
	r := newRig(t)
	r.stock(5)
	r.admin().setUp()
	p := r.player("one").run("spider settings").selects("Streak reminder: off").speaks("ru")
	for range 3 {
		p.run("spider daily").types("deal")
		r.tick(day)
	}
	r.tick(11 * time.Hour)
	p.at(p.user.DM()).looking(p.user.DM().Messages(p.user)[0]).reads("серия из 3 дней").press("Не напоминать")
	equal(p, "clients' languages kept", r.count("players WHERE locale != ''"), 0)
}

func TestCommandsAreDescribedInEachLanguageUnderTheSameNames(t *testing.T) {
	t.Parallel()
	spider := Commands(false)[0]
	difficulty := spider.Options[0].Options[0]
	got := []string{spider.Descriptions["es-419"], difficulty.Choices[0].Names["fr"], difficulty.Descriptions["ja"], spider.Names["ru"]}
	if strings.Join(got, "|") != "Juega al Solitario Spider|Débutant||" {
		t.Errorf("got %q", got)
	}
}
