from django.db import models

from games.rummy import Deal
from games.rummy.shuffle import Proof
from games.rummy.snapshot import load_deal


class Round(models.Model):
    """The dealt cards and the proof of their shuffle: secret until the round is over."""

    table = models.ForeignKey("Table", models.CASCADE, related_name="rounds", db_index=False)
    number = models.PositiveSmallIntegerField()
    cards = models.JSONField()
    seed = models.CharField(max_length=64, blank=True)  # empty for a set deal
    randomness = models.JSONField(default=list)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["table", "number"], name="one_round_a_number"),
            models.UniqueConstraint(
                fields=["seed"], condition=~models.Q(seed=""), name="a_seed_is_used_once"
            ),
        ]

    def __str__(self) -> str:
        return str(self.number)

    @property
    def deal(self) -> Deal:
        return load_deal(self.cards)

    @property
    def proof(self) -> Proof | None:
        return Proof.of(self.seed, tuple(self.randomness)) if self.seed else None
