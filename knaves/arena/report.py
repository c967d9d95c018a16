"""A tournament's results, as JSON for programs and as tables for people."""

from collections.abc import Iterator

from knaves.arena.formatting import aligned, mean_text, rounded, rounded_interval, share_text
from knaves.arena.progress import TournamentProgress
from knaves.arena.ratings import EloRating, ratings
from knaves.arena.scores import Score
from knaves.arena.sprt import Sprt
from knaves.arena.tournament import Tournament
from knaves.games import find_game
from knaves.support.intervals import Interval
from knaves.support.text import counted


def score_rows(progress: TournamentProgress, tournament: Tournament) -> list[dict[str, object]]:
    standings = progress.standings.with_pending_counted()
    rows = [_score_row(score) | {"seed": tournament.seed} for score in standings.scores]
    if len(tournament.groupings) > 1:
        for row, score, rating in zip(rows, standings.scores, ratings(standings.parts), strict=True):
            row["rating"], row["rating_interval"] = rounded(rating.value), rounded_interval(rating.interval)
            row["cross"] = [rounded(mean.value) for mean in score.against]
            row["cross_intervals"] = [rounded_interval(_within_shares(mean.interval)) for mean in score.against]
    if sprt := progress.sprt:
        test = {"accepted": sprt.accepted, "llr": rounded(sprt.llr), "bounds": rounded_interval(sprt.bounds)}
        for row in rows:
            row["sprt"] = test | {"elo0": sprt.elo0, "elo1": sprt.elo1, "alpha": sprt.alpha, "beta": sprt.beta}
    return rows


def score_tables(progress: TournamentProgress, tournament: Tournament) -> Iterator[str]:
    standings, groupings = progress.standings.with_pending_counted(), len(tournament.groupings)
    played = counted(standings.played, "match", "matches") + (f" in {groupings} groupings" if groupings > 1 else "")
    yield f"{find_game(tournament.game).title}: {played}, seed {tournament.seed}, 95% intervals"
    yield from _score_table(standings.scores, tournament.counts_losses)
    if groupings > 1:
        yield ""
        yield from _cross_table(standings.scores, ratings(standings.parts))
    if progress.sprt:
        yield ""
        yield from _verdict(progress.sprt, *(score.player for score in standings.scores[:2]))


def _score_row(score: Score) -> dict[str, object]:
    return {
        "player": score.player,
        "matches": score.matches,
        "wins": score.wins,
        "interval": rounded_interval(score.interval),
        "seconds_per_move": score.seconds_per_move and float(f"{score.seconds_per_move:.3g}"),
        "losses": score.losses,
        "loss_interval": rounded_interval(score.loss_interval),
        "mean_points": rounded(score.points.value),
        "points_interval": rounded_interval(score.points.interval),
        "margin": rounded(score.margin.value),
        "margin_interval": rounded_interval(score.margin.interval),
    }


def _score_table(scores: list[Score], by_losses: bool) -> list[str]:
    rows = [["player", *(("lost", "lives lost") if by_losses else ("won", "points")), "margin", "a move"]]
    for score in scores:
        count, ends = (score.losses, score.loss_interval) if by_losses else (score.wins, score.interval)
        share = share_text(count / score.matches, ends) if ends else "-"
        points = mean_text(score.points.value, score.points.interval, "", 2)
        margin = mean_text(score.margin.value, score.margin.interval, "+", 2)
        rows.append([score.player, share, points, margin, _time(score.seconds_per_move)])
    return aligned(rows)


def _cross_table(scores: list[Score], rated: list[EloRating]) -> list[str]:
    """The best player comes first. A cell is the share of their matches in which its row did better than its column."""
    order = sorted(range(len(scores)), key=lambda player: (rated[player].value is None, -(rated[player].value or 0)))
    rows = [["   player", "Elo", *(f"v {rank + 1}" for rank in range(len(order)))]]
    for rank, player in enumerate(order, 1):
        shares = (scores[player].against[rival].value for rival in order)
        cells = ["-" if share is None else f"{share:.0%}" for share in shares]
        rows.append([f"{rank:<2} {scores[player].player}", mean_text(*rated[player], "+", 0), *cells])
    return aligned(rows)


def _verdict(sprt: Sprt, first: str, second: str) -> list[str]:
    def better(elo: float) -> str:
        return f"more than {elo:g} Elo better" if elo > 0 else f"less than {-elo:g} Elo worse" if elo else "better"

    findings = {
        "H1": f"H1 accepted: {first} is {better(sprt.elo0)} than {second}",
        "H0": f"H0 accepted: {first} is not {better(sprt.elo1)} than {second}",
        None: "Undecided so far",
    }
    lower, upper = sprt.bounds
    return [
        f"SPRT of {sprt.elo0:g} against {sprt.elo1:g} Elo, alpha {sprt.alpha:g}, beta {sprt.beta:g}: "
        f"LLR {sprt.llr:.2f} ({lower:.2f} to {upper:.2f})",
        findings[sprt.accepted],
    ]


def _within_shares(interval: Interval | None) -> Interval | None:
    return interval and (max(0, interval[0]), min(1, interval[1]))


def _time(seconds: float | None) -> str:
    return "-" if seconds is None else f"{seconds * 1000:.3f} ms" if seconds < 1 else f"{seconds:.2f} s"
