"""The economy's refusals and figures, in words."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.economy.ledger import MAX_AMOUNT, AmountError, Balance
from bot.economy.refusals import DeclinedError, No
from bot.text.languages import N_, Language
from cogs.core.refusals import RefusalError

_REFUSALS = {
    No.FROZEN: N_("A moderator has frozen your beans, so you cannot claim, give or stake any."),
    No.TOO_NEW: N_("Your Discord account is newer than this server allows for gifts and staked games."),
    No.DAILY_IS_OFF: N_("This server gives no daily beans."),
    No.ALREADY_CLAIMED: N_("You have had today's beans."),
    No.ALREADY_DONE: N_("That is already done. It happens only once."),
    No.TO_ONESELF: N_("You cannot give beans to yourself."),
    No.CANNOT_RECEIVE: N_("That member cannot receive gifts at present."),
    No.NOT_GIVEABLE: N_(
        "That is more than your giveable beans: {beans}. "
        "Starting and daily beans are for playing, and only free beans above them can be given away."
    ),
    No.NO_ACCOUNT: N_("That member has no account in this server."),
    No.NOT_ENOUGH_FREE: N_("That is more than the member's free beans: {beans}."),
    No.ALREADY_FROZEN: N_("That member is already frozen. To lift it, set `frozen` to False."),
    No.NOT_FROZEN: N_("That member is not frozen."),
    No.NO_SUCH_GIFT: N_("This server has no gift with that number. `/admin inspect` shows the numbers."),
    No.NO_SUCH_TABLE: N_("This server has no table with that number."),
    No.NO_RESULT: N_("That table has no result to reverse. If it is still open, use `/admin end-table`."),
    No.TABLE_IS_OVER: N_("That table is over. To undo a finished game, use `/admin reverse`."),
    No.ALREADY_REVERSED: N_("That has already been reversed in full."),
    No.NOTHING_TO_TAKE_BACK: N_(
        "Whoever got those beans has none free now. `/admin inspect` shows where they went."
    ),
    No.PREVIEW_EXPIRED: N_("That preview has expired, and nothing has changed. Use the command again."),
    No.PREVIEW_OUTDATED: N_(
        "The beans have moved since that preview, so I did nothing. Use the command again for a new one."
    ),
}


@asynccontextmanager
async def explaining(_: Language) -> AsyncIterator[None]:
    """Turn what the store declines into a `RefusalError`."""
    try:
        yield
    except DeclinedError as error:
        raise RefusalError(_(_REFUSALS[error.why], beans=error.beans)) from None
    except AmountError:
        raise RefusalError(_("The amount must be from 1 to {most} beans.", most=MAX_AMOUNT)) from None


def signed(_: Language, beans: int) -> str:
    return f"{'+' if beans > 0 else '−' if beans < 0 else ''}{_.number(abs(beans))}"


def balance_lines(_: Language, balance: Balance) -> list[str]:
    return [
        _("Free: **{beans}**", beans=balance.free),
        _("Held for games: **{beans}**", beans=balance.held),
        _("Giveable: **{beans}**", beans=balance.giveable),
    ]
