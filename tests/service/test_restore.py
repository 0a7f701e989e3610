"""What docs/service.md says of a store that is put back from a backup."""

from daemon.storage.store import Store
from tests.service.folder import Folder


def backed_up(tmp_path):
    folder, backup = Folder(tmp_path), Store()
    folder.say("Ann", "Vote: Bob")
    folder.store._db.backup(backup._db)
    return folder, backup


def test_within_a_phase_every_vote_counts(tmp_path):
    folder, backup = backed_up(tmp_path)
    folder.say("Cid", "Vote: Gus")
    folder.store = backup
    folder.restart()
    assert (folder.status()["votes"], len(folder.sent("Ann"))) == ({"Ann": "Bob", "Cid": "Gus"}, 1)


def test_an_earlier_phase_ends_again_and_the_same_way(tmp_path):
    folder, backup = backed_up(tmp_path)
    folder.run(hours=48)
    folder.run(hours=24)
    folder.say("Cid", "Vote: Gus")
    folder.store = backup
    folder.restart()
    assert sum("Night 1 begins" in post for post in folder.sent()) == 2
    assert [folder.status()[key] for key in ("phase", "dead", "votes")] == ["night 1", ["Bob"], {}]
