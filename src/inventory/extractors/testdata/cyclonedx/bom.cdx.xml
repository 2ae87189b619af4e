<?xml version="1.0" encoding="UTF-8"?>
<bom xmlns="http://cyclonedx.org/schema/bom/1.5" version="1">
  <metadata>
    <component type="application"><name>shop</name><version>1.0.0</version></component>
  </metadata>
  <components>
    <component type="library">
      <name>logging bundle</name>
      <components>
        <component type="library">
          <group>org.apache.logging.log4j</group>
          <name>log4j-core</name>
          <version>2.14.1</version>
          <purl>pkg:maven/org.apache.logging.log4j/log4j-core@2.14.1?classifier=x&amp;type=jar</purl>
        </component>
      </components>
    </component>
    <component type="library">
      <name>lodash</name>
      <version>4.17.21</version>
      <purl><![CDATA[pkg:npm/lodash@4.17.21]]></purl>
      <pedigree>
        <ancestors>
          <component type="library"><name>lodash</name><purl>pkg:npm/lodash@4.17.20</purl></component>
        </ancestors>
      </pedigree>
    </component>
  </components>
</bom>
