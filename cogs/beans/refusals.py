"""The economy's refusals, in words."""

from bot.economy.refusals import BeansCause
from bot.text.languages import N_, Language
from cogs.core.content import countdown
from cogs.core.refusals import Wordings


def next_due(_: Language, due: float) -> str:
    return _("The next are due {when}.", when=countdown(due))


WORDINGS: Wordings = {
    BeansCause.BAD_AMOUNT: N_("The amount must be from 1 to {most} beans."),
    BeansCause.FROZEN: N_("A moderator has frozen your beans, so you cannot claim, give or stake any."),
    BeansCause.TOO_NEW: N_(
        "Your Discord account is newer than this server allows for gifts and staked games."
    ),
    BeansCause.DAILY_IS_OFF: N_("This server gives no daily beans."),
    BeansCause.ALREADY_CLAIMED: lambda _, due: _("You have had today's beans.") + "\n" + next_due(_, due),
    BeansCause.ALREADY_DONE: N_("That is already done. It happens only once."),
    BeansCause.TO_ONESELF: N_("You cannot give beans to yourself."),
    BeansCause.TO_A_BOT: N_("Bots have no beans. Choose a person."),
    BeansCause.NOT_OWN_GIFT: N_("That gift is not yours to confirm."),
    BeansCause.TOO_LATE_TO_CANCEL: N_("It is too late to cancel: that gift has been made."),
    BeansCause.CANNOT_RECEIVE: N_("That member cannot receive gifts at present."),
    BeansCause.NOT_GIVEABLE: N_(
        "That is more than your giveable beans: {beans}. "
        "Starting and daily beans are for playing, and only free beans above them can be given away."
    ),
    BeansCause.NO_ACCOUNT: N_("That member has no account in this server."),
    BeansCause.NOT_ENOUGH_FREE: N_("That is more than the member's free beans: {beans}."),
    BeansCause.ALREADY_FROZEN: N_("That member is already frozen. To lift it, set `frozen` to False."),
    BeansCause.NOT_FROZEN: N_("That member is not frozen."),
    BeansCause.NO_SUCH_GIFT: N_(
        "This server has no gift with that number. `/admin inspect` shows the numbers."
    ),
    BeansCause.NO_SUCH_TABLE: N_("This server has no table with that number."),
    BeansCause.NO_RESULT: N_(
        "That table has no result to reverse. If it is still open, use `/admin end-table`."
    ),
    BeansCause.TABLE_IS_OVER: N_("That table is over. To undo a finished game, use `/admin reverse`."),
    BeansCause.ALREADY_REVERSED: N_("That has already been reversed in full."),
    BeansCause.NOTHING_TO_TAKE_BACK: N_(
        "Whoever got those beans has none free now. `/admin inspect` shows where they went."
    ),
    BeansCause.PREVIEW_EXPIRED: N_(
        "That preview has expired, and nothing has changed. Use the command again."
    ),
    BeansCause.NOT_OWN_PREVIEW: N_("Only the moderator who asked for that preview can answer it."),
    BeansCause.NO_REASON: N_("Give a reason, so that others can tell later why this was done."),
    BeansCause.GIFT_OR_TABLE: N_("Give either `gift` or `table`. `/admin inspect` shows the numbers."),
}
