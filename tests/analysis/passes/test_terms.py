from ghmt_dist.analysis.passes.terms import GlossaryTerms


def test_glossary_terms(tiny):
    rows = """
    células madre:appos>células
    => células_madre=célula_madre{Term:célula_madre,células_madre}

    Caja
    => Caja=Caja/PROPN{Term:Caja,Caja}

    células
    => same

    caja
    => same
    """
    language = tiny(
        "célula células=célula|Plur madre caja N",
        glossary={"célula madre": "stem cell", "Caja": "Caja"},
    )
    language.check(GlossaryTerms, rows)
