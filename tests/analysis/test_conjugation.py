import pytest

from ghmt_dist.analysis.readings.conjugation import conjugate_all
from ghmt_dist.errors import GhmtError
from ghmt_dist.shipped import LEXICONS, read_rows

SPANISH = LEXICONS / "es"

# The cells that between them show every stem of a verb. The order is for *tú* and for *vos*.
PRINCIPAL_PARTS = [
    "Mood=Ind|Number=Sing|Person=1|Tense=Pres|VerbForm=Fin",
    "Mood=Ind|Number=Sing|Person=3|Tense=Pres|VerbForm=Fin",
    "Mood=Sub|Number=Plur|Person=1|Tense=Pres|VerbForm=Fin",
    "Mood=Ind|Number=Sing|Person=1|Tense=Past|VerbForm=Fin",
    "Mood=Ind|Number=Sing|Person=3|Tense=Past|VerbForm=Fin",
    "Mood=Sub|Number=Plur|Person=1|Tense=Fut|VerbForm=Fin",
    "Mood=Cnd|Number=Sing|Person=3|VerbForm=Fin",
    "Mood=Imp|Number=Sing|Person=2|VerbForm=Fin",
    "VerbForm=Ger",
    "Gender=Fem|Number=Sing|Tense=Past|VerbForm=Part",
]
VERBS = """
hablar hablo habla hablemos hablé habló habláremos hablaría habla/hablá hablando hablada
comer como come comamos comí comió comiéremos comería come/comé comiendo comida
vivir vivo vive vivamos viví vivió viviéremos viviría vive/viví viviendo vivida
ser soy es seamos fui fue fuéremos sería sé siendo sida
ir voy va vayamos fui fue fuéremos iría andá/ve yendo ida
estar estoy está estemos estuve estuvo estuviéremos estaría está estando estada
haber he ha/hay hayamos hube hubo hubiéremos habría habé/he habiendo habida
dar doy da demos di dio diéremos daría da/dá dando dada
ver veo ve veamos vi vio viéremos vería ve/vé viendo vista
prever preveo prevé preveamos preví previó previéremos prevería prevé previendo prevista
tener tengo tiene tengamos tuve tuvo tuviéremos tendría ten/tené teniendo tenida
obtener obtengo obtiene obtengamos obtuve obtuvo obtuviéremos obtendría \
    obtené/obtén obteniendo obtenida
venir vengo viene vengamos vine vino viniéremos vendría ven/vení viniendo venida
suponer supongo supone supongamos supuse supuso supusiéremos supondría \
    suponé/supón suponiendo supuesta
hacer hago hace hagamos hice hizo hiciéremos haría hacé/haz haciendo hecha
decir digo dice digamos dije dijo dijéremos diría decí/di diciendo dicha
poder puedo puede podamos pude pudo pudiéremos podría podé/puede pudiendo podida
querer quiero quiere queramos quise quiso quisiéremos querría queré/quiere queriendo querida
saber sé sabe sepamos supe supo supiéremos sabría sabe/sabé sabiendo sabida
salir salgo sale salgamos salí salió saliéremos saldría sal/salí saliendo salida
traer traigo trae traigamos traje trajo trajéremos traería trae/traé trayendo traída
oír oigo oye oigamos oí oyó oyéremos oiría oye/oí oyendo oída
reducir reduzco reduce reduzcamos reduje redujo redujéremos reduciría \
    reduce/reducí reduciendo reducida
negar niego niega neguemos negué negó negáremos negaría negá/niega negando negada
forzar fuerzo fuerza forcemos forcé forzó forzáremos forzaría forzá/fuerza forzando forzada
sentir siento siente sintamos sentí sintió sintiéremos sentiría sentí/siente sintiendo sentida
seguir sigo sigue sigamos seguí siguió siguiéremos seguiría seguí/sigue siguiendo seguida
elegir elijo elige elijamos elegí eligió eligiéremos elegiría elegí/elige eligiendo elegida
morir muero muere muramos morí murió muriéremos moriría morí/muere muriendo muerta
volver vuelvo vuelve volvamos volví volvió volviéremos volvería volvé/vuelve volviendo vuelta
cocer cuezo cuece cozamos cocí coció cociéremos cocería cocé/cuece cociendo cocida
oler huelo huele olamos olí olió oliéremos olería huele/olé oliendo olida
freír frío fríe friamos freí frio/frió friéremos freiría freí/fríe friendo freída/frita
teñir tiño tiñe tiñamos teñí tiñó tiñéremos teñiría teñí/tiñe tiñendo teñida
leer leo lee leamos leí leyó leyéremos leería lee/leé leyendo leída
incluir incluyo incluye incluyamos incluí incluyó incluyéremos incluiría \
    incluye/incluí incluyendo incluida
nacer nazco nace nazcamos nací nació naciéremos nacería nace/nacé naciendo nacida
enviar envío envía enviemos envié envió enviáremos enviaría enviá/envía enviando enviada
actuar actúo actúa actuemos actué actuó actuáremos actuaría actuá/actúa actuando actuada
reunir reúno reúne reunamos reuní reunió reuniéremos reuniría reuní/reúne reuniendo reunida
"""


@pytest.mark.parametrize("row", VERBS.strip().split("\n"), ids=lambda row: row.split()[0])
def test_principal_parts(row):
    lemma, *expected = row.split()
    readings = conjugate_all(SPANISH, [lemma])
    assert [
        "/".join(sorted(form for form in readings if (lemma, features) in readings[form]))
        for features in PRINCIPAL_PARTS
    ] == expected


@pytest.mark.parametrize(
    ("form", "lemma", "features"),
    [
        ("fue", "ser", "Mood=Ind|Number=Sing|Person=3|Tense=Past"),
        ("creo", "creer", "Mood=Ind|Number=Sing|Person=1|Tense=Pres"),
        ("crea", "crear", "Mood=Ind|Number=Sing|Person=3|Tense=Pres"),
        ("era", "ser", "Mood=Ind|Number=Sing|Person=3|Tense=Imp"),
        ("fuese", "ser", "Mood=Sub|Number=Sing|Person=3|Tense=Imp"),
        ("podría", "poder", "Mood=Cnd|Number=Sing|Person=3"),
        ("visto", "ver", "Gender=Masc|Number=Sing|Tense=Past"),
    ],
)
def test_the_likeliest_reading_comes_first(form, lemma, features):
    lemmas = ["ser", "poder", "ir", "creer", "crear", "vestir", "ver", "podrir"]
    first_lemma, first_features = conjugate_all(SPANISH, lemmas)[form][0]
    assert (first_lemma, first_features.rpartition("|")[0]) == (lemma, features)


def test_every_verb_of_the_dictionary_is_its_own_infinitive():
    lemmas = {fields[0].partition("+")[0] for _, fields in read_rows(SPANISH / "verbs.txt")}
    readings = conjugate_all(SPANISH, lemmas)
    assert {lemma for lemma in lemmas if (lemma, "VerbForm=Inf") in readings[lemma]} == lemmas


def test_what_is_no_infinitive_has_no_forms():
    assert conjugate_all(SPANISH, ["casa", "", "echar_a_perder", "quejarse"]) == {}


def test_a_language_without_the_file_has_no_forms(tmp_path):
    assert conjugate_all(tmp_path, ["parler"]) == {}


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ("soy eres es", "soy es", "5 items for 6 cells"),
        ("changes.stressed", "changes.stresed", "'stresed' is no group"),
        ('er = "iendo"', "", "'er' is needed"),
        ("[groups]", "[groups", "line"),
        ("(des)?asir", "(des?asir", "unterminated"),
    ],
)
def test_a_faulty_file_is_named_with_its_fault(tmp_path, right, wrong, message):
    text = (SPANISH / "conjugation.toml").read_text(encoding="utf-8")
    (tmp_path / "conjugation.toml").write_text(text.replace(right, wrong), encoding="utf-8")
    with pytest.raises(GhmtError, match=rf"conjugation\.toml: .*{message}"):
        conjugate_all(tmp_path, ["ser"])
