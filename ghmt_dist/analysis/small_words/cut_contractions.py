"""Join again the contractions that a tokenizer cut into pieces which are no words: *d* + *el*."""

from ghmt_dist.parsing.parse import Parse


def join_contractions(parse: Parse, contractions: dict[str, str]) -> Parse:
    forms, starts = list(parse.forms), parse.starts
    kept: list[int] = []
    new_rows: list[int] = []
    for row in range(len(forms)):
        touches = row > 0 and starts[row] == starts[row - 1] + len(forms[row - 1])
        if touches and (forms[row - 1] + forms[row]).lower() in contractions:
            forms[row - 1] += forms[row]
        else:
            kept.append(row)
        new_rows.append(len(kept) - 1)
    heads: list[int] = []
    relations: list[str] = []
    for row in kept:
        # Of two pieces, the one that is not below the other links them to the rest.
        top = row
        if row + 1 < len(forms) and new_rows[row + 1] == new_rows[row]:
            head = parse.heads[row]
            while head >= 0 and head != row + 1:
                head = parse.heads[head]
            top = max(head, row)
        heads.append(new_rows[parse.heads[top]] if parse.heads[top] >= 0 else -1)
        relations.append(parse.relations[top])
    return Parse(
        parse.text,
        [forms[row] for row in kept],
        [starts[row] for row in kept],
        [parse.lemmas[row] for row in kept],
        [parse.tags[row] for row in kept],
        [parse.features[row] for row in kept],
        heads,
        relations,
    )
