# What the corpus readers need to know about German. None of it is read when a pipeline runs. en.yaml explains the keys.
encoder: sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2
layers: 8
lessons: {german-trees: 4, german-utb: 0.2, empirist: 1, massive-de: 0.45, ewt: 0.4}
pupils: {german-trees: 1, german-utb: 1, empirist: 1, massive-de: 1}
fillers: äh ähm öh öhm ähh ähmm

verbs:
  select: wählen auswählen nehmen entscheiden buchen reservieren bevorzugen
  suggest: vorschlagen empfehlen anbieten einladen raten
  meet: treffen besuchen versammeln teilnehmen begegnen
  utter: sagen erzählen reden sprechen fragen anrufen erwähnen besprechen antworten erklären berichten
  is: sein werden bleiben scheinen
  have: haben besitzen bekommen erhalten behalten
  move: gehen kommen fahren fliegen reisen ankommen laufen ziehen
prepositions:
  here: in im an am auf bei beim um neben innerhalb während gegen
  source: von vom aus seit ab
  destination: zu zum zur nach bis ins ans
words:
  question: was wann wo wer wen wem wessen welcher welche welches welchen warum wieso weshalb wie wohin woher
  "no": nein nee nö nicht nie niemals kein keine keinen nichts
  "yes": ja jawohl jo okay ok mhm
  animate: >-
    ich mich mir mein du dich dir dein er ihn ihm sie ihr ihnen wir uns unser euch euer man jemand niemand
    mensch frau mann kind herr freund kollege chef mitarbeiter kunde arzt leute
  location: hier dort da irgendwo überall nirgends oben unten stadt land ort straße platz
  time: >-
    jetzt heute morgen übermorgen gestern später früher bald früh spät uhr mittag mitternacht vormittag nachmittag
    abend nacht wochenende tag woche monat jahr stunde minute zeit damals immer oft morgens abends montag dienstag
    mittwoch donnerstag freitag samstag sonntag januar februar märz april mai juni juli august september oktober
    november dezember
additives: bitte dann auch nur sogar also doch halt eben mal vielleicht leider noch schon jedoch
instrument: mit per mittels
recipient: an für
time-from: von vom seit ab nach
time-to: bis vor

cues: [
  nein, nein, nein, nein, nee, nee, ne, ich meine, ich meine, ich meinte, sorry, entschuldigung, quatsch, ach nein, ach nee,
  nein warte, warte, moment, nein moment, oder besser, beziehungsweise, nein ich meine, pardon, nein doch, oder nein,
  besser gesagt, entschuldigung ich meine, falsch, nein sorry, verzeihung, nein lieber,
]
cue commas: nein nee sorry entschuldigung quatsch moment warte
said fillers: äh äh ähm ähm öh
markers: [also, naja, halt, quasi, sozusagen, weißt du]

fluent: {teacher-labelled-massive-de: 12000, teacher-labelled-german-utb: 14000, teacher-labelled-empirist: 2000, teacher-labelled-german-trees: 1800}
synthesis:
  {substitute: 36, repeat: 16, stumble: 9, swap: 4, hesitate: 8, coordinate: 17, spell: 6, emphasise: 4}
again: 0.12
digits: null eins zwei zwo drei vier fünf sechs sieben acht neun zehn zwanzig dreißig
emphatic: sehr ganz viel nein ja bitte wirklich lange weit nie schnell
links: [und, und, und, oder, oder, ", und dann", sowie, ", aber nicht", ","]
contrasts: [", nicht", ", nicht", und nicht, ", aber nicht", oder, und, und, statt, anstatt, oder vielleicht, und dann, sowie, bis, ", dann"]
alternatives:
  - montag dienstag mittwoch donnerstag freitag samstag sonntag
  - januar februar märz april mai juni juli august september oktober november dezember
  - heute morgen übermorgen gestern
  - vormittag nachmittag abend mittag
  - zwei drei vier fünf sechs sieben acht neun zehn elf zwölf fünfzehn zwanzig dreißig
  - 1 2 3 4 5 6 7 8 9 10 11 12 15 20 30 45
  - ersten zweiten dritten vierten fünften sechsten siebten achten neunten zehnten letzten nächsten
  - rote grüne blaue gelbe schwarze weiße große kleine neue alte
  - roten grünen blauen gelben schwarzen weißen großen kleinen neuen alten
  - rot grün blau gelb schwarz weiß
  - links rechts oben unten vorne hinten
  - minuten stunden tage wochen monate jahre

phrases:
  people: Kollegen|Leute|Kunden|Firmen|Frauen|Mitarbeiter|Studenten|Nachbarn|Kinder|Fahrer
  things: Termine|Rechnungen|Pakete|Briefe|Daten|Karten|Arbeit|Regeln|Räume|Listen|Post
  thing: den (Termin|Auftrag|Vertrag|Flug|Tisch)|die (Bestellung|Rechnung|Buchung|Karte)|das (Paket|Abo|Zimmer|Ticket)
  subject: der (Termin|Auftrag|Vertrag|Flug|Betrag)|die (Bestellung|Rechnung|Lieferung|Karte)|das (Paket|Abo|Zimmer|Geld)
  day: Montag|Dienstag|Mittwoch|Donnerstag|Freitag|Samstag|Sonntag
  month: Januar|Februar|März|April|Mai|Juni|Juli|August|September|Oktober|November|Dezember
  nth: ersten|zweiten|dritten|vierten|fünften|sechsten|siebten|achten|neunten|zehnten|elften|zwölften|vierzehnten|fünfzehnten|zwanzigsten|dreiundzwanzigsten|dreißigsten
  time: (zwei|drei|vier|acht|neun|zehn|elf|vierzehn|sechzehn) Uhr|halb (drei|neun|zehn|elf)|neun|zehn
  date: "{day}|{day} (Vormittag|Nachmittag|Abend)|nächste Woche|morgen|übermorgen"
  when: am {day}|am {day}|um {time}|am {day} um {time}|morgen|nächste Woche|am {day} (Vormittag|Nachmittag)|am {nth} {month}|am {nth} {month}|am {nth}|im {month}|nächsten {day}|heute Abend
  somewhere: >-
    außer (Haus|Hause|Landes|Dienst)|in (Hamburg|Berlin|München|Wien|einer Sitzung|der Klinik|Elternzeit)|im (Ausland|Seminar|Krankenhaus|Außendienst)|auf (Reisen|einer Tagung|der Messe|Fortbildung|Montage)|beim (Arzt|Kunden|Zahnarzt)|zu (Hause|Besuch)|(krank|abwesend|beschäftigt|verplant|eingespannt|auswärts|fort|verabredet)
  do: "({thing}|{thing}|das|es) (stornieren|senden|buchen|ändern|bestätigen|verschieben|löschen|prüfen)|weitermachen"
  proposal: >-
    (soll ich|sollen wir|darf ich|möchten Sie|willst du|kann ich) {do}?|wie (wäre es|wär's|ist es|sieht es aus) {when}?|(passt|geht) (es|das) (Ihnen|dir|) {when}?|ist (das|{date}) (in Ordnung|richtig|okay|recht)?|(können wir uns|wollen wir uns) {when} treffen?|(haben Sie|hast du) {when} Zeit?
  telling: >-
    {subject} (ist|war|wird|kommt) ({when}|bald|schon|) (fertig|verschickt|gebucht|fällig|bezahlt|da) (und|aber|also|.)|(wir|ich) (werde|muss|kann) {do} (und|und dann|weil|.)|(zuerst|dann|danach) müssen Sie {do} (und|)
exchanges:
  - act: accept
    share: 18
    after: ["{proposal}", "{proposal}", "{proposal}"]
    say: [(ja|jawohl|genau|okay|gerne|gut|klar|sicher|natürlich|mhm|richtig|prima|einverstanden|in Ordnung|stimmt|ja bitte|ja gerne)]
  - act: accept
    share: 12
    after: ["{proposal}", "{proposal}", ""]
    say:
      - (ja,|gut,|okay,|prima,|) (das passt (mir|) (gut|sehr gut|)|das geht|das ist (gut|prima|in Ordnung|mir recht)|machen wir so|klingt gut|einverstanden|sehr gerne|kein Problem)
      - (ja,|gut,|) {when} (passt (es|) (mir|) (gut|prima|)|habe ich Zeit|kann ich|geht es (bei mir|)|bin ich frei|ist (gut|prima|in Ordnung))
  - act: reject
    share: 28
    after: ["{proposal}", "{proposal}", ""]
    say:
      - (nein|nee|nö|nein danke|lieber nicht|auf keinen Fall|leider nicht|eher nicht|bitte nicht|noch nicht|ich glaube nicht)
      - (nein,|nee,|tut mir leid,|) (das (geht|passt|klappt) (mir|bei mir|) (leider|) (nicht|gar nicht|schlecht)|das ist (mir|leider|) (zu (früh|spät|teuer|weit)|schlecht|ungünstig|falsch)|da (kann ich|habe ich) (leider|) (nicht|keine Zeit))
      - (nein,|oh,|tut mir leid,|||) {when} (bin ich|sind wir) (leider|leider|schon|) (verreist|im Urlaub|unterwegs|nicht da|nicht im Büro|nicht im Haus|außer Haus|verhindert|ausgebucht|auf Dienstreise|belegt|weg|auf einer Konferenz)
      - (nein,|||) {when} (kann ich|geht es|passt es mir|klappt es) (leider|) (nicht|gar nicht|schlecht)
      - (nein,|||) {when} habe ich (leider|) (keine Zeit|schon einen Termin|schon etwas vor|Urlaub|eine Besprechung)
      - (ich bin|leider bin ich) {when} (leider|) (verreist|im Urlaub|nicht da|unterwegs|verhindert)
      - "{when} (bin ich|sind wir|ist {subject}|ist mein Chef) leider (nicht|noch|schon|ganztägig|||) {somewhere}"
      - (da|{date}|{when}) (bin ich|sind wir) leider {somewhere}
      - (ich kann|leider kann ich) {when} (leider|) nicht
  - act: backchannel
    share: 14
    after: ["{telling}", "{telling}", ""]
    say:
      - (mhm|ja|aha|okay|ach so|verstehe|genau|gut|alles klar|hm|ah ja|ich verstehe|ja ja)
      - (mhm|aha|ach so|okay|ah) (ja|okay|gut|verstehe|alles klar)
  - act: suggest
    share: 14
    after: ["", "{telling}", "{proposal}"]
    say:
      - (lass uns|lassen Sie uns|wir könnten uns|vielleicht können wir uns) {when} (treffen|sehen|zusammensetzen)
      - (können wir uns|wollen wir uns|sollen wir uns|treffen wir uns) {when} (im Büro|am Bahnhof|bei mir||) (treffen|sehen)?
      - wie (wäre es|wär's|sieht es aus) (denn|) ({when}|mit {day})?
      - (ich schlage {date} vor|ich würde {date} vorschlagen|treffen wir uns (doch|) {when})
  - act: suggest
    share: 4
    after: ["{telling}"]
    say: [(stopp|halt|warte|warten Sie|Moment|einen Moment|Augenblick|langsamer|zurück|hör auf|abbrechen) (mal|bitte||)]
  - act: request-suggest
    share: 5
    after: ["", "{telling}"]
    say:
      - wann (passt es|würde es|geht es bei|wäre es) (Ihnen|dir) (denn|) (passen|recht|am besten|)?
      - (wann (haben Sie|hast du|hätten Sie) (denn|) Zeit|was (schlagen Sie|schlägst du) vor|(wann|wo) (sollen|wollen) wir uns treffen)?
  - act: request-comment
    share: 3
    after: ["", "{telling}"]
    say: ["(was (meinen Sie|meinst du|halten Sie davon)|ist (Ihnen|dir) das recht|passt (Ihnen|dir) (das|{date})|wie klingt das)?"]
  - act: query
    share: 8
    after: ["", "{telling}", "{proposal}"]
    say:
      - (aber|und|||) (wo ist|was kostet|wann kommt|wie lange dauert|warum fehlt) {subject}?
      - (wie bitte|was|warum|wieso|was heißt das|können Sie das wiederholen|ist {subject} (schon|noch) (da|gültig|bezahlt))?
  - act: state
    share: 12
    after: ["", "{telling}", "{telling}"]
    say:
      - (ja|okay|gut|genau) aber (ich habe {thing} (schon bezahlt|verloren|nie bekommen|geändert)|ich bin umgezogen)
      - "{subject} (ist|war) (kaputt|weg|falsch|hier|{when} fällig)"
      - "{when} (bin ich (in (Hamburg|Berlin|München)|im Büro|zu Hause)|beginnt die Messe|kommt {subject}|haben wir die Besprechung)"
      - (wir treffen uns|ich komme|der Termin ist|er holt uns) {when} (ab|||)
  - act: misc
    share: 3
    after: ["", "{telling}"]
    say: [(hallo|guten (Tag|Morgen|Abend)|tschüss|auf Wiederhören|danke|vielen Dank|danke schön|bis dann)]
