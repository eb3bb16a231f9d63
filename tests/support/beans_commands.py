"""Members' beans in the simulated server."""

from bot.economy import grants
from bot.members.accounts import Visitor
from tests.support import stored


def as_visitor(server, member):
    return Visitor(server.guild.id, member.id, member.name)


async def account_of(server, member):
    return (await server.database.transaction(grants.enrol, as_visitor(server, member), stored.NOW)).account


async def award(server, member, beans):
    await stored.award(server.database, await account_of(server, member), beans)


async def free(server, *people):
    return await stored.free(server.database, *[await account_of(server, member) for member in people])


async def give(server, giver, receiver, amount):
    question = await giver.slash(server.channel, "beans give", member=receiver, amount=amount)
    return await giver.click(question.response.message, label="Give")
