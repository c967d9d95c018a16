"""`knaves verify`."""

import click

from knaves.cli.options import json_option


@click.command("verify", short_help="Prove the studies of a pack, or the shipped courses.")
@click.argument("packs", metavar="[PACK]...", nargs=-1, type=click.Path(readable=False))
@click.option("--fix", is_flag=True, help="Fill in missing targets and correct wrong ones, in the pack itself.")
@click.option("--proofs", metavar="DIR", type=click.Path(file_okay=False), help="Write each study's proof there.")
@click.option("--overwrite", is_flag=True, help="Let the proofs replace other files of their names.")
@json_option
def command(packs: tuple[str, ...], fix: bool, proofs: str | None, overwrite: bool, as_json: bool) -> int:
    """Replay each study's record, prove its target, measure it and list every first card that works.

    A PACK is JSON, or a text file with one position a line. With none, the shipped courses are verified.
    Warnings tell of a study with nothing to find, a repeat, and a theme that does not fit.

    \b
    Example:
      knaves verify
      knaves verify mine.txt --fix --proofs proofs
    """
    from knaves.cli.commands.verify.run import Verifier

    if fix and not packs:
        raise click.UsageError("--fix needs a pack of your own")
    verifier = Verifier(fix, proofs, overwrite, as_json)
    return verifier.check_packs(packs) if packs else verifier.check_courses()
