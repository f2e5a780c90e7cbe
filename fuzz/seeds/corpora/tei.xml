<TEI xmlns="http://www.tei-c.org/ns/1.0"><listBibl>
  <bibl><author>Ota, M.</author>: <title level="m">Tides<lb/>and mills</title>. <publisher>Harwick</publisher>, <date>1999</date></bibl>
  <biblStruct>
    <analytic><title level="a">Salt (sea)</title><author><persName><forename>Kim</forename><surname>Lee</surname></persName></author></analytic>
    <monogr><title level="j">Brine</title><imprint><biblScope unit="page" from="211" to="218"/><date when="2001-03"/></imprint></monogr>
    <note type="raw_reference">Lee, K. Salt (sea). BRINE 2001:211-8.</note>
  </biblStruct></listBibl></TEI>
