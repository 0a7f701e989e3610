"""One row for each kind of event: its tag in the journal, its class, and its template.

A tag is part of the store's format and never changes. A class or a template can be renamed freely.
"""

from dataclasses import dataclass

from engine import events as ev

SILENT = None  # nobody is sent anything about this event


@dataclass(frozen=True)
class EventRow:
    """How one kind of event is stored and worded."""

    tag: str
    event_class: type[ev.Event]
    template: str | None  # a message's name: daemon/outbound/wording.py says where each leads


EVENTS = (
    # The course of the game
    EventRow("Roster", ev.RosterAnnounced, "thread.players.roster_announced"),
    EventRow("PhaseStart", ev.PhaseStarted, "phase_start.md"),
    EventRow("Opening", ev.PhaseOpened, SILENT),
    EventRow("Extension", ev.DeadlineExtended, "extension.md"),
    EventRow("Curtailment", ev.EndedEarly, SILENT),
    EventRow("Speech", ev.PostMade, SILENT),
    EventRow("Dusk", ev.DayEnded, "dusk.md"),
    EventRow("Transcript", ev.TranscriptPublished, "thread.rooms.transcript_published"),
    EventRow("Unmasking", ev.SideRevealed, "thread.deaths.side_revealed"),
    EventRow("Dawn", ev.NightEnded, "dawn.md"),
    EventRow("Flip", ev.PlayerFlipped, "flip.md"),
    EventRow("Reprieve", ev.EliminationSurvived, "thread.deaths.elimination_survived"),
    EventRow("Revival", ev.PlayerRevived, "thread.deaths.player_revived"),
    EventRow("News", ev.NewsAnnounced, "thread.dawn.news_announced"),
    EventRow("Victory", ev.PlayerWonAlone, "thread.deaths.player_won_alone"),
    EventRow("Timeout", ev.TimeRanOut, "thread.clock.time_ran_out"),
    EventRow("Resolution", ev.ActionsResolved, SILENT),
    EventRow("Ending", ev.GameEnded, "ending.md"),
    # Votes
    EventRow("Admission", ev.RoomOpened, "thread.rooms.room_opened"),
    EventRow("Vote", ev.VoteCast, "thread.votes.vote_cast"),
    EventRow("Insertion", ev.VoteInserted, SILENT),
    EventRow("VoteMissed", ev.VoteMissed, SILENT),
    EventRow("VoteQuery", ev.VoteQuestioned, "thread.doubts.vote_questioned"),
    EventRow("Amendment", ev.VotesAmended, SILENT),
    EventRow("Hold", ev.HoldStarted, "thread.votes.hold_started"),
    EventRow("Protest", ev.HoldDisputed, "thread.votes.hold_disputed"),
    EventRow("Release", ev.HoldReleased, "thread.votes.hold.released"),
    EventRow("Erasure", ev.PostIgnored, "thread.votes.post_ignored"),
    EventRow("Recount", ev.PostRecounted, "thread.votes.post_recounted"),
    EventRow("TallyRequest", ev.TallyRequested, SILENT),
    EventRow("Tally", ev.TallyPosted, "tally.md"),
    EventRow("Showing", ev.PostsShown, SILENT),
    EventRow("Nickname", ev.NicknameLearned, SILENT),
    EventRow("Alias", ev.AliasAdded, "thread.votes.alias_added"),
    EventRow("Reset", ev.VotesReset, "thread.votes.votes_reset"),
    EventRow("Departure", ev.VotersLeft, "thread.votes.voters_left"),
    EventRow("Return", ev.VoterReturned, SILENT),
    EventRow("Rebuff", ev.RequestRefused, "thread.votes.request_refused"),
    # Sign-ups, absences, pauses and hosts' posts
    EventRow("Signing", ev.SignupChanged, SILENT),
    EventRow("Signups", ev.SignupsPosted, "thread.players.signups_posted"),
    EventRow("Confirmation", ev.RoleConfirmed, SILENT),
    EventRow("Replacement", ev.PlayerReplaced, "thread.players.player_replaced"),
    EventRow("Pause", ev.GamePaused, "thread.clock.game_paused"),
    EventRow("Resumption", ev.GameResumed, "thread.clock.game_resumed"),
    EventRow("Gap", ev.GapNoted, SILENT),
    EventRow("Absence", ev.AbsenceDeclared, "thread.players.absence_declared"),
    EventRow("DateQuery", ev.AbsenceQuestioned, "thread.players.absence_questioned"),
    EventRow("Petition", ev.ExtensionRequested, "thread.clock.extension_requested"),
    EventRow("Reminder", ev.ReminderPosted, "thread.clock.reminder_posted"),
    EventRow("Strikes", ev.StrikesGiven, "thread.strikes.strikes_given"),
    EventRow("Shortfall", ev.PostMinimumMissed, SILENT),
    EventRow("Truancy", ev.PlayerWentInactive, SILENT),
    EventRow("Modkill", ev.PlayerModkilled, "thread.deaths.player_modkilled"),
    EventRow("Call", ev.GameCalled, "thread.ending.called"),
    EventRow("Announcement", ev.AnnouncementPosted, "thread.quotes.announcement_posted"),
    EventRow("Narration", ev.FlavourPosted, "thread.quotes.flavour_posted"),
    # Games that are run partly by hand, and takeovers
    EventRow("KillPlanned", ev.KillPlanned, SILENT),
    EventRow("RoleRevealed", ev.RoleRevealed, "thread.deaths.role_revealed"),
    EventRow("MessagePassedOn", ev.MessagePassedOn, "player.assistant.message_passed_on"),
    EventRow("NightLeftToHosts", ev.NightLeftToHosts, SILENT),
    EventRow("TakeoverBegan", ev.TakeoverBegan, SILENT),
    EventRow("ShotsSpent", ev.ShotsSpent, SILENT),
    EventRow("CountAdopted", ev.CountAdopted, "thread.takeover.count_adopted"),
    EventRow("PostTimeUnknown", ev.PostTimeUnknown, SILENT),
    EventRow("ThreadFoundUndated", ev.ThreadFoundUndated, SILENT),
    # Hosts who overrule the game's course
    EventRow("DayReopened", ev.DayReopened, "thread.overrules.day_reopened"),
    EventRow("VoteStruck", ev.VoteStruck, "thread.overrules.vote_struck"),
    EventRow("MessagesVoided", ev.MessagesVoided, "player.hosts.messages_voided"),
    EventRow("MajorityRuled", ev.MajorityRuled, "thread.overrules.majority_ruled"),
    EventRow("DeadlineSet", ev.DeadlineSet, "thread.overrules.deadline_set"),
    EventRow("LockChanged", ev.LockChanged, "thread.overrules.lock_changed"),
    EventRow("PlayerAdded", ev.PlayerAdded, "thread.overrules.player_added"),
    EventRow("RoleAdded", ev.RoleAdded, SILENT),
    EventRow("AbilityGiven", ev.AbilityGiven, "player.hosts.ability_given"),
    # Abilities that work when their holder dies
    EventRow("AimChanged", ev.AimChanged, "player.actions.aim_changed"),
    EventRow("PartingAwaited", ev.PartingAwaited, SILENT),
    EventRow("PartingEnded", ev.PartingEnded, SILENT),
    EventRow("PartingDeclined", ev.PartingDeclined, "player.actions.parting_declined"),
    EventRow("TakenWithElimination", ev.TakenWithElimination, SILENT),
    # The theme
    EventRow("SeatsDealt", ev.SeatsDealt, SILENT),
    EventRow("CardResent", ev.CardResent, "roles.card.resent"),
    EventRow("CardQuoted", ev.CardQuoted, "roles.card.card_quoted"),
    EventRow("FlavourPlanned", ev.FlavourPlanned, SILENT),
    EventRow("PlannedFlavourPosted", ev.PlannedFlavourPosted, "thread.quotes.flavour_posted"),
    # What only some players are told
    EventRow("RoleCard", ev.RoleCardSent, "role_card.md"),
    EventRow("Delivery", ev.TargetNotified, "player.results.target_notified"),
    EventRow("ChatLine", ev.ChatRelayed, "player.chats.chat_relayed"),
    EventRow("DeadChatAnswer", ev.DeadChatAnswered, "player.dead.chat_taken"),
    EventRow("ChatRefusal", ev.ChatRefused, "player.chats.chat_refused"),
    EventRow("DayAction", ev.DayActionTaken, "player.actions.day_action_taken"),
    EventRow("Order", ev.ActionOrdered, "player.actions.action_ordered"),
    EventRow("Withdrawal", ev.ActionWithdrawn, "player.actions.action_withdrawn"),
    EventRow("Idleness", ev.NoActionConfirmed, "player.actions.no_action_confirmed"),
    EventRow("Refusal", ev.ActionRefused, "player.refusals.action_refused"),
    EventRow("Result", ev.ResultSent, "player.results.result_sent"),
    EventRow("Briefing", ev.BriefingSent, "player.briefings.briefing_sent"),
    EventRow("Handover", ev.HandoverSent, "player.briefings.handover_sent"),
    EventRow("Prod", ev.PlayerProdded, "player.activity.player_prodded"),
    EventRow("Nudge", ev.ActionReminderSent, "player.actions.reminder_sent"),
    EventRow("Quota", ev.PostCapReached, "player.activity.post_cap_reached"),
    EventRow("Finality", ev.FinalAnswered, "player.actions.final_answered"),
    EventRow("HostWord", ev.HostMessageSent, "player.hosts.message_sent"),
    EventRow("Suspension", ev.SuspensionChanged, "player.hosts.suspension_changed"),
    EventRow("Intervention", ev.HostIntervened, "player.hosts.host_intervened"),
    # What no player is told
    EventRow("Casting", ev.RolesDealt, SILENT),
    EventRow("RoleChange", ev.RoleChanged, SILENT),
    EventRow("Swaying", ev.VoteModifiersApplied, SILENT),
    EventRow("Adjudication", ev.ManualActionRuled, SILENT),
    EventRow("Flavour", ev.FlavourSet, SILENT),
    EventRow("Hearing", ev.HostCommandBegan, SILENT),
    EventRow("Verdict", ev.HostCommandEnded, SILENT),
    EventRow("Reversal", ev.RulingUndone, SILENT),
)
BY_TAG = {row.tag: row for row in EVENTS}
_BY_CLASS = {row.event_class: row for row in EVENTS}


def row_for(event: ev.Event) -> EventRow:
    """Return an event's row. An event without one can be neither stored nor worded."""
    try:
        return _BY_CLASS[type(event)]
    except KeyError:
        raise TypeError(f"{type(event).__name__} has no row in {__name__}") from None
