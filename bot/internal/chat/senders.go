package chat

import (
	"context"

	"spiderbot/bot/internal/courier"
	"spiderbot/bot/internal/discord"
	"spiderbot/bot/internal/outbox"
	"spiderbot/bot/internal/play/daily"
	"spiderbot/bot/internal/play/race"
	"spiderbot/bot/internal/play/shared"
)

// senders lists how each kind of job in the outbox is done.
func (c *Chat) senders() []courier.Sender {
	return []courier.Sender{
		// The daily posts come first, since a new leader starts with the first sender. The new
		// ones go before the old ones' last edits, since they share a rate limit.
		{Kind: daily.PostJob, Before: c.Modes.Contests.MendClock, Do: c.sendPost, After: c.Modes.Dailies.CloseDays},
		{Kind: daily.EditJob, Do: c.editPost},
		{Kind: daily.AnnouncementJob, Do: c.announce},
		{Kind: daily.RolesJob, Do: c.crown},
		{Kind: daily.ReminderJob, Do: c.remind, AtOnce: remindersAtOnce},
		{Kind: race.WeeklyJob, Do: c.sendWeekly},
		{Kind: race.EditJob, Before: c.Modes.Races.SettleDue, Do: c.editRace},
		{Kind: race.PodiumJob, Do: c.sendPodium},
		{Kind: race.RefreshJob, Do: c.refreshRace, Own: c.hasToken},
		{Kind: shared.EditJob, Do: c.editShared},
	}
}

// edit sends a job's edit, which does no harm if it arrives twice.
func (c *Chat) edit(ctx context.Context, channel, id string, m discord.Message) error {
	sending, cancel := courier.Sending(ctx)
	defer cancel()
	return c.Client.Edit(sending, channel, id, m)
}

// unlessRefused gives a job up if Discord has refused it, and passes on any other error.
func (c *Chat) unlessRefused(job outbox.Job, err error) error {
	if !courier.Refused(err) {
		return err
	}
	c.Log.Warn("Discord refused a message, so it is skipped", "job", job.Kind, "server", job.Place, "error", err)
	return nil
}
