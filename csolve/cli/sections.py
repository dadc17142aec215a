"""A command's help, with its options in sections. Those that no section names come first."""

import click

_SECTIONS = {
    "Common options": "output picture as_json timeout",
    "Reading the puzzle": "sides rotate frame mates rim wrap reuse pins start goal rule edge "
    "input_format batch named_file",
    "Engines and limits": "engine strategy solver solver_command memory jobs seed checkpoint "
    "cluster",
    "Exports and proofs": "dimacs cpsat_model wcnf icnf symmetry_breaking encoding proof "
    "certificate",
    "Messages": "quiet verbose watch force help",
}


class Command(click.Command):
    """A command that reads no file has its puzzle's rules among the common options."""

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        common, reading, *_ = _SECTIONS
        section_of = {name: title for title, names in _SECTIONS.items() for name in names.split()}
        reads = any(isinstance(param, click.Argument) for param in self.params)
        rows: dict[str, list[tuple[str, str]]] = {title: [] for title in _SECTIONS}
        for param in self.get_params(ctx):
            title = section_of.get(param.name or "", common)
            if record := param.get_help_record(ctx) if isinstance(param, click.Option) else None:
                rows[common if title == reading and not reads else title].append(record)
        for title, records in rows.items():
            if records:
                with formatter.section(title):
                    formatter.write_dl(records, col_max=24)
