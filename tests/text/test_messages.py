import pytest

from ghmt_dist.text.pieces import split_line


@pytest.mark.parametrize(
    ("line", "wanted"),
    [
        ("-¿Vienes? - No.", ["¿Vienes?", "No."]),
        ("-5 grados - dijo él", ["-5 grados - dijo él"]),
        (r"Lleno.\nBorre algo\n", ["Lleno.", "Borre algo"]),
        (r"Abre C:\temp\nUno ya", [r"Abre C:\temp\nUno ya"]),
        ("Hay {n, plural, =0 {nada} other {# de {x}}} hoy", ["Hay", "nada", "# de {x}", "hoy"]),
        ("{g, select,\ta {{n, plural, one {Uno}}}\tother {Otro}\t}", ["Uno", "Otro"]),
        ("|Ciudad| Precio |", ["Ciudad", "Precio"]),
        ("== Historia ==", ["Historia"]),
        ("Llueve #clima #Lima", ["Llueve"]),
        ("Gana el #Betis", ["Gana el #Betis"]),
        ("git commit -m hola", []),
        ("Escribe: ls -la", ["Escribe:"]),
        ("git es un programa", ["git es un programa"]),
        ("git clone copia todo.", ["git clone copia todo."]),
    ],
)
def test_syntax_goes_into_the_gaps_and_nothing_is_lost(line, wanted):
    pieces, gaps = split_line(line)
    assert pieces == wanted
    assert "".join(gap + piece for gap, piece in zip(gaps, [*pieces, ""], strict=True)) == line


@pytest.mark.parametrize(
    ("line", "kept"),
    [
        ("Ejecuta npm install react para empezar.", " npm install react "),
        ("Las variables x e y son positivas.", " x and y "),
        ("El agua es fría.[1][2]", "cold.[1][2]"),
        (r"Es \textbf{muy caro} según \cite{casa}.", r"\textbf{very expensive}"),
        (r"Es caro según \cite{casa}.", r"\cite{casa}"),
        ("Hace sol :sol: :)", " :sol: :)"),
    ],
)
def test_code_and_marks_within_a_sentence_are_kept(english, line, kept):
    assert kept in english(line)
